// How pieces move from one board to others. Jumps and threats both come from here: they differ only in what
// the pieces see on the other boards.
#pragma once

#include <concepts>

#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// A board as a travelling piece finds it. A missing board has neither kind of square.
struct Sight {
  Bitboard open = 0;  // may be crossed
  Bitboard prey = 0;  // may be captured
};

// One piece's way from its board to a square of another.
struct Path {
  Line line;  // with `ply`, the piece's board
  Ply ply;
  int line_step, turn_step;  // from each board to the next
  int steps;                 // 1 for a leap
  Square from, to;
  Trait trait;  // what lets the piece go this way

  Line line_at(int step) const { return line + step * line_step; }
  Ply ply_at(int step) const { return ply + 2 * step * turn_step; }
  Square square_at(int step) const { return from + (to - from) / steps * step; }
};

// Sliders on their way from board to board: one bitboard for each of the nine steps within a board.
class Rays {
 public:
  Rays(Bitboard still, Bitboard straight, Bitboard diagonal)
      : up_(straight, straight, diagonal, diagonal), down_(up_), still_(still) {}

  PYBOARD_INLINE void advance() {
    constexpr Quad::Counts kShifts = {1, 8, 9, 7};
    up_ = (up_ & Quad(~kFileH, kEverySquare, ~kFileH, ~kFileA)).up(kShifts);
    down_ = (down_ & Quad(~kFileA, kEverySquare, ~kFileA, ~kFileH)).down(kShifts);
  }

  PYBOARD_INLINE Rays operator&(Bitboard squares) const {
    Rays result = *this;
    result.up_ = up_ & Quad(squares);
    result.down_ = down_ & Quad(squares);
    result.still_ &= squares;
    return result;
  }

  PYBOARD_INLINE Rays operator|(Rays other) const {
    other.up_ = other.up_ | up_;
    other.down_ = other.down_ | down_;
    other.still_ |= still_;
    return other;
  }

  PYBOARD_INLINE void add(Bitboard squares) {
    up_ = up_ | Quad(squares);
    down_ = down_ | Quad(squares);
    still_ |= squares;
  }

  // The squares of the rays that take no step within a board, a straight one and a diagonal one.
  PYBOARD_INLINE std::array<Bitboard, 3> by_axes() const {
    std::array<Bitboard, 4> lanes;
    (up_ | down_).store(lanes.data());
    return {still_, lanes[0] | lanes[1], lanes[2] | lanes[3]};
  }

  // A square counts once for each ray on it.
  PYBOARD_INLINE int count() const {
    std::array<Bitboard, 8> lanes;
    up_.store(lanes.data());
    down_.store(&lanes[4]);
    int count = count_bits(still_);
    for (const Bitboard lane : lanes) count += count_bits(lane);
    return count;
  }
  PYBOARD_INLINE Bitboard squares() const { return still_ | (up_ | down_).united(); }
  PYBOARD_INLINE bool any() const { return still_ != 0 || (up_ | down_).any(); }

  // Calls `visit(square, step, axes within the board)` until it returns true.
  template <class Visit>
  PYBOARD_INLINE bool any_of(Visit visit) const {
    static constexpr std::array<int, 9> kSteps = {1, 8, 9, 7, -1, -8, -9, -7, 0};
    static constexpr std::array<int, 9> kAxes = {1, 1, 2, 2, 1, 1, 2, 2, 0};
    std::array<Bitboard, 9> lanes;
    up_.store(lanes.data());
    down_.store(&lanes[4]);
    lanes[8] = still_;
    for (const int lane :
         Bits{up_.nonzero_words() | down_.nonzero_words() << 4 | (still_ != 0 ? 256U : 0U)}) {
      for (const Square square : Squares{lanes[lane]}) {
        if (visit(square, kSteps[lane], kAxes[lane])) return true;
      }
    }
    return false;
  }

 private:
  Quad up_, down_;
  Bitboard still_;
};

// The ways from one board that could cross or end on a board of another timeline.
class Bearing {
 public:
  Bearing(int lines, int plies) : lines_(lines), plies_(plies) {}

  bool is_in_range() const { return is_lined_up() || (is_near() && plies_ % 2 == 0); }

  template <class Reach>
  PYBOARD_INLINE bool follow(const Reach& reach) const {
    return (is_lined_up() && reach.slides(sign(lines_), sign(plies_))) ||
           (is_near() && reach.leaps(sign(lines_)));
  }

  bool is_lined_up() const { return plies_ == 0 || std::abs(plies_) == 2 * std::abs(lines_); }
  int line_step() const { return sign(lines_); }
  int turn_step() const { return sign(plies_); }

  // Only the ways that end on that board.
  template <class Reach>
  PYBOARD_INLINE bool arrive(const Reach& reach) const {
    return (is_lined_up() && reach.slides_onto(line_step(), turn_step(), std::abs(lines_))) ||
           (is_near() && reach.leaps_onto(lines_, plies_ / 2));
  }

 private:
  static int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }
  bool is_near() const { return std::abs(lines_) <= 2; }

  int lines_, plies_;
};

// A View has:
//   kCapturesOnly         whether only prey is worth landing on
//   wanted                every square that is worth landing on, on whatever board
//   has_line(line), sight(line, ply)
//   wanted_at(line, ply)  unless kCapturesOnly: a closer choice, for a board that some piece reaches
// Each method calls `visit(path)` until that returns true, and says whether it did. A visitor that only
// counts can have whole sets of landings instead: `take(rays)`, `take(trait, from, squares)` for a leaper,
// and `take(squares)` for pawns.
template <class View, class Visit>
class Reach {
 public:
  // `pieces` belong to the colour of `ply`.
  Reach(const View& view, const Board& board, Bitboard pieces, Line line, Ply ply, Visit& visit)
      : view_(view), board_(board), pieces_(pieces), line_(line), ply_(ply), visit_(visit) {}

  PYBOARD_INLINE bool into_the_past() const {
    const Colour us = colour_of(ply_);
    return slides(0, -1) || leap(kKnightLeap, 0, -1, two_straight_steps) ||
           leap(kKnightLeap, 0, -2, straight_neighbours) ||
           leap(kBrawnCapture, 0, -1, [us](Bitboard brawn) { return forward(us, brawn); });
  }

  bool other_timelines() const { return toward(-1) || toward(1); }

  // Sliders and kings.
  PYBOARD_INLINE bool slides(int line_step, int turn_step) const {
    Sight sight = view_.sight(line_ + line_step, ply_ + 2 * turn_step);
    if ((sight.open | sight.prey) == 0) return false;
    if (king_steps(sight, line_step, turn_step)) return true;
    Rays rays = rays_toward(line_step, turn_step);
    for (int steps = 1;; ++steps) {
      rays.advance();
      if (land(sight, rays, line_step, turn_step, steps)) return true;
      rays = rays & sight.open;
      if (!rays.any()) return false;
      sight = view_.sight(line_ + (steps + 1) * line_step, ply_ + 2 * (steps + 1) * turn_step);
    }
  }

  // Those of them that end after `steps`, on a timeline that exists.
  PYBOARD_INLINE bool slides_onto(int line_step, int turn_step, int steps) const {
    Rays rays = rays_toward(line_step, turn_step);
    for (int step = 1; step < steps; ++step) {
      rays.advance();
      rays = rays & view_.sight(line_ + step * line_step, ply_ + 2 * step * turn_step).open;
    }
    rays.advance();
    const Sight sight = view_.sight(line_ + steps * line_step, ply_ + 2 * steps * turn_step);
    return (steps == 1 && king_steps(sight, line_step, turn_step)) ||
           land(sight, rays, line_step, turn_step, steps);
  }

  // Those of `leaps` that end on one board.
  PYBOARD_INLINE bool leaps_onto(int lines, int turns) const {
    const Colour us = colour_of(ply_);
    const bool is_far = std::abs(lines) == 2;
    const auto knights_way = [=](Bitboard knights) {
      return turns != 0 ? knights : is_far ? straight_neighbours(knights) : two_straight_steps(knights);
    };
    if ((turns == 0 || std::abs(turns) == (is_far ? 1 : 2)) && leap(kKnightLeap, lines, turns, knights_way))
      return true;
    const int side = us == kWhite ? -1 : 1;
    if (lines == 2 * side) return turns == 0 && pawn_paths(double_steppers(side), side, 0, 2);
    if (lines != side) return false;
    if (turns != 0) return std::abs(turns) == 1 && pawn_captures(side, turns);
    return pawn_paths(steppers(side), side, 0, 1) || brawn_captures(side);
  }

  // Knights, pawns and brawns, to the timelines on one side.
  bool leaps(int side) const {
    if ((pieces_ & board_[kKnightLeap]) != 0 &&
        (leap(kKnightLeap, side, 0, two_straight_steps) || leap(kKnightLeap, side, -2, in_place) ||
         leap(kKnightLeap, side, 2, in_place) || leap(kKnightLeap, 2 * side, 0, straight_neighbours) ||
         leap(kKnightLeap, 2 * side, -1, in_place) || leap(kKnightLeap, 2 * side, 1, in_place))) {
      return true;
    }
    const Colour us = colour_of(ply_);
    if (side != (us == kWhite ? -1 : 1) || (pieces_ & board_[kPawnStep]) == 0) return false;
    return pawn_captures(side, -1) || pawn_captures(side, 1) || pawn_paths(steppers(side), side, 0, 1) ||
           pawn_paths(double_steppers(side), side, 0, 2) || brawn_captures(side);
  }

 private:
  static constexpr bool kBySets = !std::invocable<Visit&, Path>;

  static constexpr Bitboard in_place(Bitboard piece) { return piece; }
  static Bitboard landings(Sight sight) { return View::kCapturesOnly ? sight.prey : sight.prey | sight.open; }

  PYBOARD_INLINE Bitboard wanted_at(int lines, int turns) const {
    if constexpr (View::kCapturesOnly) {
      return kEverySquare;
    } else {
      return view_.wanted_at(line_ + lines, ply_ + 2 * turns);
    }
  }

  bool toward(int side) const {
    if (!view_.has_line(line_ + side)) return false;
    for (int turn_step = -1; turn_step <= 1; ++turn_step) {
      if (slides(side, turn_step)) return true;
    }
    return leaps(side);
  }

  static Trait first_trait(int line_step, int turn_step) {
    return line_step != 0 && turn_step != 0 ? kTwoAxes : kOneAxis;
  }

  PYBOARD_INLINE Rays rays_toward(int line_step, int turn_step) const {
    const int trait = first_trait(line_step, turn_step);
    return {pieces_ & board_[trait] & view_.wanted, pieces_ & board_[trait + 1], pieces_ & board_[trait + 2]};
  }

  PYBOARD_INLINE bool land(Sight sight, const Rays& rays, int line_step, int turn_step, int steps) const {
    const Rays landing = rays & landings(sight);
    if (!landing.any()) return false;
    const Rays wanted = landing & wanted_at(steps * line_step, steps * turn_step);
    if constexpr (kBySets) {
      visit_.take(wanted);
      return false;
    } else {
      return wanted.any_of([&](Square to, int step, int axes) PYBOARD_INLINE_LAMBDA {
        return visit_(Path{line_, ply_, line_step, turn_step, steps, to - steps * step, to,
                           static_cast<Trait>(first_trait(line_step, turn_step) + axes)});
      });
    }
  }

  PYBOARD_INLINE bool king_steps(Sight sight, int line_step, int turn_step) const {
    return land(sight, kKingStep, line_step, turn_step,
                [](Bitboard king) { return king | neighbours(king); });
  }

  template <class Pattern>
  PYBOARD_INLINE bool leap(Trait trait, int line_step, int turn_step, Pattern pattern) const {
    if ((pieces_ & board_[trait]) == 0) return false;
    return land(view_.sight(line_ + line_step, ply_ + 2 * turn_step), trait, line_step, turn_step, pattern);
  }

  template <class Pattern>
  PYBOARD_INLINE bool land(Sight sight, Trait trait, int line_step, int turn_step, Pattern pattern) const {
    Bitboard targets = trait == kBrawnCapture ? sight.prey : landings(sight);
    const Bitboard leapers = pieces_ & board_[trait];
    if ((pattern(leapers) & targets) == 0) return false;
    targets &= wanted_at(line_step, turn_step);
    for (const Square from : Squares{leapers}) {
      if constexpr (kBySets) {
        visit_.take(trait, from, pattern(bit(from)) & targets);
      } else {
        for (const Square to : Squares{pattern(bit(from)) & targets}) {
          if (visit_(Path{line_, ply_, line_step, turn_step, 1, from, to, trait})) return true;
        }
      }
    }
    return false;
  }

  PYBOARD_INLINE bool pawn_paths(Bitboard pawns, int line_step, int turn_step, int steps) const {
    if (pawns == 0) return false;
    pawns &= wanted_at(steps * line_step, steps * turn_step);
    if constexpr (kBySets) {
      visit_.take(pawns);
    } else {
      for (const Square square : Squares{pawns}) {
        if (visit_(Path{line_, ply_, line_step, turn_step, steps, square, square, kPawnStep})) return true;
      }
    }
    return false;
  }

  PYBOARD_INLINE bool pawn_captures(int side, int turn_step) const {
    const Bitboard prey = view_.sight(line_ + side, ply_ + 2 * turn_step).prey;
    return pawn_paths(pieces_ & board_[kPawnStep] & prey, side, turn_step, 1);
  }

  PYBOARD_INLINE bool brawn_captures(int side) const {
    return leap(kBrawnCapture, side, 0,
                [us = colour_of(ply_)](Bitboard brawn) { return sideways(brawn) | forward(us, brawn); });
  }

  PYBOARD_INLINE Bitboard steppers(int side) const {
    return View::kCapturesOnly ? 0 : pieces_ & board_[kPawnStep] & view_.sight(line_ + side, ply_).open;
  }
  PYBOARD_INLINE Bitboard double_steppers(int side) const {
    return steppers(side) & board_[kUnmoved] & view_.sight(line_ + 2 * side, ply_).open;
  }

  const View& view_;
  const Board& board_;
  Bitboard pieces_;
  Line line_;
  Ply ply_;
  Visit& visit_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
