// A board's moves, each with what the board alone says of it. Both kinds of chess order their search by this.
#pragma once

#include "chess/board_checks.h"
#include "chess/exchange.h"
#include "chess/merits.h"
#include "chess/moves.h"

namespace pyboard::PYBOARD_PATH::chess {

// A move within a board. 0 is none.
struct StepCode {
  std::uint16_t bits = 0;

  static constexpr StepCode of(Square from, Square to, Piece promotion) {
    return {static_cast<std::uint16_t>(from | to << 6 | static_cast<int>(promotion) << 12)};
  }
  Square from() const { return Square(bits & 63); }
  Square to() const { return Square((bits >> 6) & 63); }
  Piece promotion() const { return static_cast<Piece>(bits >> 12); }
  explicit operator bool() const { return bits != 0; }
  bool operator==(const StepCode&) const = default;
};

// A sort of piece and the square that it goes to.
inline constexpr int kLandings = 8 * 64;
inline constexpr std::array<std::uint8_t, kPieceKinds> kSorts = {0, 0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7};
constexpr std::uint16_t landing_of(Piece piece, Square to) {
  return static_cast<std::uint16_t>(64 * kSorts[static_cast<std::size_t>(piece)] + to);
}

struct RatedStep {
  enum Flag : std::uint8_t {
    kTactical = 1,  // a capture or a promotion that loses nothing
    kCheck = 2,
    kLosing = 4,
    kSidestep = 8,  // castling or en passant, which change more than two squares
  };
  StepCode code = {};
  std::uint16_t landing = 0;
  std::int16_t merit = 0;      // on the scale of MoveHistory
  Piece piece = Piece::kNone;  // as it lands
  std::uint8_t flags = 0;

  bool is(unsigned wanted) const { return (flags & wanted) != 0; }
};

inline int check_merit(bool losing) { return losing ? merit::kSacrificialCheck : merit::kCheck; }

// `gain` is after the exchange, and `prize` before it.
PYBOARD_INLINE void rate(RatedStep& step, int gain, int prize, bool check) {
  int sum = check ? check_merit(gain < -merit::kEvenWithin) : 0;
  if (gain < -merit::kEvenWithin) {
    step.flags |= RatedStep::kLosing;
    sum += (prize > 0 ? merit::kLosingCapture : merit::kLosingMove) + merit::kByLoss * std::max(gain, -1200);
  } else if (prize > 0) {
    step.flags |= RatedStep::kTactical;
    sum += gain > merit::kEvenWithin
               ? merit::kWinningCapture + merit::kByGain * std::min(gain, 1500) + std::min(prize, 1500)
               : merit::kEvenCapture;
  }
  if (check) step.flags |= RatedStep::kCheck;
  step.merit = static_cast<std::int16_t>(std::min(sum, int{INT16_MAX}));
}

// What one side attacks.
struct Coverage {
  Bitboard by_pawns, by_lesser, all, twice = 0;  // lesser than a queen or a princess

  PYBOARD_INLINE Coverage(const Board& board, Colour side) {
    const Bitboard pieces = board[side];
    const Bitboard ahead = forward(side, pieces & board[kPawnStep]);
    const Bitboard majors = pieces & board[kOneAxis] & board[kTwoAxes];
    all = east(ahead);
    add(west(ahead));
    by_pawns = all;
    const auto add_sliders = [&](Bitboard sliders) PYBOARD_INLINE_LAMBDA {
      for (const Square from : Squares{sliders & board[kTwoAxes]})
        add(bishop_attacks(from, board.occupied()));
      for (const Square from : Squares{sliders & board[kOneAxis]}) add(rook_attacks(from, board.occupied()));
    };
    for (const Square from : Squares{pieces & board[kKnightLeap]}) add(knight_attacks(from));
    add_sliders(pieces & ~majors);
    by_lesser = all;
    add_sliders(majors);
    add(neighbours(pieces & board[kKingStep]));
  }

 private:
  PYBOARD_INLINE void add(Bitboard attacks) {
    twice |= all & attacks;
    all |= attacks;
  }
};

// A sink for the move generator. It writes from `out` on.
class StepRater {
 public:
  PYBOARD_INLINE StepRater(const Board& board, Colour us, const BoardChecks& checks,
                           const PieceValues& values, std::span<const Piece> promotions, RatedStep* out)
      : board_(board),
        us_(us),
        checks_(checks),
        values_(values),
        promotions_(promotions),
        uncoverers_(uncoverers_of(board, us)),
        ours_(board, us),
        theirs_(board, !us),
        out_(out) {
    const Bitboard pieces = board[!us] & ~board[kRoyal] & ~board[kPawnStep];
    const Bitboard majors = pieces & board[kOneAxis] & board[kTwoAxes];
    for (const Square prey : Squares{(pieces & ~theirs_.all) | majors}) {
      const Aims aims{knight_attacks(prey), rook_attacks(prey, board.occupied()),
                      bishop_attacks(prey, board.occupied())};
      at_prey_.add(aims);
      if (!has_bit(theirs_.all, prey)) at_loose_.add(aims);
    }
  }

  RatedStep* end() const { return out_; }

  PYBOARD_INLINE void piece(Square from, Bitboard targets) {
    if (targets == 0) return;
    const Piece piece = board_.piece_at(from);
    const int stake = values_[piece];
    const Bitboard cheaper = stake > values_[Piece::kRook]    ? theirs_.by_lesser
                             : stake > values_[Piece::kBrawn] ? theirs_.by_pawns
                                                              : 0;
    const bool in_danger = !is_royal(piece) && has_bit(cheaper | (theirs_.all & ~ours_.all), from);
    // The piece itself is one of those that cover its targets.
    const Bitboard unsafe = is_royal(piece) ? 0 : cheaper | (theirs_.all & ~ours_.twice);
    const Bitboard checking = has_bit(uncoverers_, from) ? kEverySquare : checks_.of(piece);
    const Bitboard sidesteps = piece == Piece::kKing              ? ~king_attacks(from)
                               : has_bit(board_[kPawnStep], from) ? kEverySquare
                                                                  : 0;
    const int rescue = in_danger         ? merit::kRescue + merit::kByRescued * stake
                       : is_royal(piece) ? merit::kRoyalStep
                                         : 0;
    for (const Square to : Squares{targets & board_[!us_]})
      add_capture(from, to, piece, Piece::kNone, has_bit(checking, to));
    const Bitboard quiet = targets & ~board_[!us_];
    RatedStep* const first = out_;
    const RatedStep step{StepCode::of(from, Square(0), Piece::kNone), landing_of(piece, Square(0)), 0, piece};
    add_quiet(step, 0, quiet, unsafe, rescue);
    const auto step_to = [&](Square to) -> RatedStep& { return first[count_bits(quiet & (bit(to) - 1))]; };
    for (const Square to : Squares{quiet & ~theirs_.all & threatening(from, stake)})
      step_to(to).merit = static_cast<std::int16_t>(step_to(to).merit + merit::kThreat);
    for (const Square to : Squares{quiet & (checking | sidesteps)}) {
      RatedStep& special = step_to(to);
      if (has_bit(checking, to)) mark_check(special);
      if (has_bit(sidesteps, to)) {
        special.flags |= RatedStep::kSidestep;
        special.merit = merit::kSidestep;
      }
    }
  }

  PYBOARD_INLINE void pawns(int stride, Bitboard targets) {
    const Bitboard unsafe = theirs_.all & ~ours_.all;
    // Pushes of plain pawns that give no check are nearly all there is.
    const Bitboard unusual =
        board_[!us_] | checks_.of(Piece::kPawn) | std::rotl(uncoverers_ | board_[kBrawnCapture], stride);
    if ((targets & unusual) == 0) {
      add_quiet({{static_cast<std::uint16_t>(-stride)}, landing_of(Piece::kPawn, Square(0)), 0, Piece::kPawn},
                1, targets, unsafe, 0);
      return;
    }
    for (const Square to : Squares{targets}) {
      const Square from = to - stride;
      const Piece piece = has_bit(board_[kBrawnCapture], from) ? Piece::kBrawn : Piece::kPawn;
      const bool check = has_bit(checks_.of(piece), to) || has_bit(uncoverers_, from);
      if (has_bit(board_[!us_], to)) {
        add_capture(from, to, piece, Piece::kNone, check);
        continue;
      }
      RatedStep& step = *out_++ = {StepCode::of(from, to, Piece::kNone), landing_of(piece, to), 0, piece};
      rate(step, has_bit(unsafe, to) ? -values_[piece] : 0, 0, check);
    }
  }

  void promotions(int stride, Bitboard targets) {
    for (const Square to : Squares{targets}) {
      for (const Piece choice : promotions_) {
        if (is_royal(choice) && board_.after(to - stride, to, choice).royal_is_attacked(us_)) continue;
        const Piece piece = choice == Piece::kNone ? board_.piece_at(to - stride) : choice;
        add_capture(to - stride, to, piece, choice, has_bit(checks_.of(piece), to));
      }
    }
  }

 private:
  // The squares from which each way of moving attacks some pieces.
  struct Aims {
    Bitboard leaps = 0, lines = 0, diagonals = 0;

    void add(const Aims& more) {
      *this = {leaps | more.leaps, lines | more.lines, diagonals | more.diagonals};
    }
  };

  // Where the piece would attack one that is undefended, or a queen that is worth more.
  PYBOARD_INLINE Bitboard threatening(Square from, int stake) const {
    const Aims& aims = stake > values_[Piece::kRook] ? at_loose_ : at_prey_;
    return (has_bit(board_[kKnightLeap], from) ? aims.leaps : 0) |
           (has_bit(board_[kOneAxis], from) ? aims.lines : 0) |
           (has_bit(board_[kTwoAxes], from) ? aims.diagonals : 0);
  }

  static void mark_check(RatedStep& step) {
    step.flags |= RatedStep::kCheck;
    step.merit = static_cast<std::int16_t>(step.merit + check_merit(step.is(RatedStep::kLosing)));
  }

  // `step` is the move to square 0. Its source goes `drift` squares along with each of its target's.
  PYBOARD_INLINE void add_quiet(RatedStep step, int drift, Bitboard targets, Bitboard unsafe,
                                int merit_if_safe) {
    RatedStep losing = step;
    rate(losing, -values_[step.piece], 0, false);
    // By whether the target is unsafe. A table spares a branch that no processor could foresee.
    const std::array<std::int16_t, 2> merits = {static_cast<std::int16_t>(merit_if_safe), losing.merit};
    RatedStep* out = out_;
    for (const Square to : Squares{targets}) {
      const auto is_unsafe = static_cast<unsigned>(unsafe >> to & 1);
      *out++ = {{static_cast<std::uint16_t>(step.code.bits + to * (64 + drift))},
                static_cast<std::uint16_t>(step.landing + to),
                merits[is_unsafe],
                step.piece,
                static_cast<std::uint8_t>(is_unsafe * losing.flags)};
    }
    out_ = out;
  }

  void add_capture(Square from, Square to, Piece piece, Piece promotion, bool check) {
    RatedStep& step = *out_++ = {StepCode::of(from, to, promotion), landing_of(piece, to), 0, piece};
    const int crown =
        promotion == Piece::kNone || is_royal(promotion) ? 0 : values_[promotion] - values_[Piece::kPawn];
    const int prize = values_[board_.piece_at(to)] + crown;
    const int loss = has_bit(theirs_.all, to) ? exchange_loss(board_, us_, to, values_[piece],
                                                              board_.occupied() & ~bit(from), values_)
                                              : 0;
    rate(step, prize - loss, prize, check);
  }

  const Board& board_;
  Colour us_;
  const BoardChecks& checks_;
  const PieceValues& values_;
  std::span<const Piece> promotions_;
  Bitboard uncoverers_;
  Coverage ours_, theirs_;
  Aims at_loose_, at_prey_;
  RatedStep* out_;
};

// Calls `visit(code, gain)` for each safe capture or promotion that wins material.
template <class Visit>
void for_each_winning_capture(const Board& board, Colour us, MoveContext context, const PieceValues& values,
                              std::span<const Piece> promotions, int least_gain, Visit visit) {
  context.safety.evasions &= board[!us] | context.geometry.last_rank[us];
  for_each_move<true>(board, us, context, promotions.first(1), [&](Square from, Square to, Piece promotion) {
    if (is_royal(promotion) || (promotion == Piece::kNone && !has_bit(board[!us], to))) return;
    const int crown = promotion == Piece::kNone ? 0 : values[promotion] - values[Piece::kPawn];
    const int stake = values[board.piece_at(from)] + crown;
    const int gain = values[board.piece_at(to)] + crown -
                     exchange_loss(board, us, to, stake, board.occupied() & ~bit(from), values);
    if (gain >= least_gain) visit(StepCode::of(from, to, promotion), gain);
  });
}

}  // namespace pyboard::PYBOARD_PATH::chess
