// How pieces move from one board to others. Jumps and threats both come from here: they differ only in what
// the pieces see on the other boards.
#pragma once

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

  void advance() {
    const Quad shifts(1, 8, 9, 7);
    up_ = (up_ & Quad(~kFileH, kEverySquare, ~kFileH, ~kFileA)) << shifts;
    down_ = (down_ & Quad(~kFileA, kEverySquare, ~kFileA, ~kFileH)) >> shifts;
  }

  Rays operator&(Bitboard squares) const {
    Rays result = *this;
    result.up_ = up_ & Quad(squares);
    result.down_ = down_ & Quad(squares);
    result.still_ &= squares;
    return result;
  }

  void add(Bitboard squares) {
    up_ = up_ | Quad(squares);
    down_ = down_ | Quad(squares);
    still_ |= squares;
  }

  // The squares of the rays that take no step within a board, a straight one and a diagonal one.
  std::array<Bitboard, 3> by_axes() const {
    std::array<Bitboard, 4> lanes;
    (up_ | down_).store(lanes.data());
    return {still_, lanes[0] | lanes[1], lanes[2] | lanes[3]};
  }

  bool any() const { return still_ != 0 || (up_ | down_).any(); }

  // Calls `visit(square, step, axes within the board)` until it returns true.
  template <class Visit>
  PYBOARD_INLINE bool any_of(Visit visit) const {
    constexpr std::array<int, 9> kSteps = {1, 8, 9, 7, -1, -8, -9, -7, 0};
    constexpr std::array<int, 9> kAxes = {1, 1, 2, 2, 1, 1, 2, 2, 0};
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

 private:
  static int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }
  bool is_lined_up() const { return plies_ == 0 || std::abs(plies_) == 2 * std::abs(lines_); }
  bool is_near() const { return std::abs(lines_) <= 2; }

  int lines_, plies_;
};

// A View has:
//   kCapturesOnly         whether only prey is worth landing on
//   wanted                every square that is worth landing on, on whatever board
//   has_line(line), sight(line, ply)
//   wanted_at(line, ply)  unless kCapturesOnly: a closer choice, for a board that some piece reaches
// Each method calls `visit(path)` until that returns true, and says whether it did.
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
    if (land(sight, kKingStep, line_step, turn_step, [](Bitboard king) { return king | neighbours(king); })) {
      return true;
    }
    const int trait = line_step != 0 && turn_step != 0 ? kTwoAxes : kOneAxis;
    Rays rays(pieces_ & board_[trait] & view_.wanted, pieces_ & board_[trait + 1],
              pieces_ & board_[trait + 2]);
    for (int steps = 1;; ++steps) {
      rays.advance();
      const Rays landing = rays & landings(sight);
      const auto visit = [&](Square to, int step, int axes) {
        return visit_(Path{line_, ply_, line_step, turn_step, steps, to - steps * step, to,
                           static_cast<Trait>(trait + axes)});
      };
      if (landing.any() && (landing & wanted_at(steps * line_step, steps * turn_step)).any_of(visit))
        return true;
      rays = rays & sight.open;
      if (!rays.any()) return false;
      sight = view_.sight(line_ + (steps + 1) * line_step, ply_ + 2 * (steps + 1) * turn_step);
    }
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
    return pawn_captures(side, -1) || pawn_captures(side, 1) || pawn_steps(side) ||
           leap(kBrawnCapture, side, 0,
                [us](Bitboard brawn) { return sideways(brawn) | forward(us, brawn); });
  }

 private:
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
      for (const Square to : Squares{pattern(bit(from)) & targets}) {
        if (visit_(Path{line_, ply_, line_step, turn_step, 1, from, to, trait})) return true;
      }
    }
    return false;
  }

  bool pawn_paths(Bitboard pawns, int line_step, int turn_step, int steps) const {
    if (pawns == 0) return false;
    for (const Square square : Squares{pawns & wanted_at(steps * line_step, steps * turn_step)}) {
      if (visit_(Path{line_, ply_, line_step, turn_step, steps, square, square, kPawnStep})) return true;
    }
    return false;
  }

  bool pawn_captures(int side, int turn_step) const {
    const Bitboard prey = view_.sight(line_ + side, ply_ + 2 * turn_step).prey;
    return pawn_paths(pieces_ & board_[kPawnStep] & prey, side, turn_step, 1);
  }

  bool pawn_steps(int side) const {
    if constexpr (View::kCapturesOnly) {
      return false;
    } else {
      const Bitboard once = pieces_ & board_[kPawnStep] & view_.sight(line_ + side, ply_).open;
      const Bitboard twice = once & board_[kUnmoved] & view_.sight(line_ + 2 * side, ply_).open;
      return pawn_paths(once, side, 0, 1) || pawn_paths(twice, side, 0, 2);
    }
  }

  const View& view_;
  const Board& board_;
  Bitboard pieces_;
  Line line_;
  Ply ply_;
  Visit& visit_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
