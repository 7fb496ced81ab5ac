// Moves within one board, for 5D and orthodox chess alike.
//
// They go to a sink in sets, so that a counter pays one popcount a set:
//   sink.piece(from, targets)
//   sink.pawns(step, targets)       each came from `target - step`
//   sink.promotions(step, targets)
#pragma once

#include <span>

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

// What keeps the mover's royals safe on their own board.
struct Safety {
  Bitboard evasions = kEverySquare;  // where a piece must land to end every check
  Bitboard pinned = 0;
};

PYBOARD_INLINE Safety safety_of(const Board& board, Colour us) {
  Safety safety;
  const Bitboard occupied = board.occupied();
  for (const Square royal : Squares{board.royals(us)}) {
    const Bitboard near = (pawn_attacks(us, bit(royal)) & board[kPawnStep]) |
                          (knight_attacks(royal) & board[kKnightLeap]) |
                          (king_attacks(royal) & board[kKingStep]);
    for (const Square checker : Squares{near & board[!us]}) safety.evasions &= bit(checker);
    const Bitboard aligned = (rook_lines(royal) & board[kOneAxis]) | (bishop_lines(royal) & board[kTwoAxes]);
    for (const Square slider : Squares{aligned & board[!us]}) {
      const Bitboard blockers = between(royal, slider) & occupied;
      if (blockers == 0) safety.evasions &= between(royal, slider) | bit(slider);
      safety.pinned |= several_bits(blockers) ? 0 : blockers & board[us];
    }
  }
  return safety;
}

// The squares among `squares` that `attacker` does not attack.
PYBOARD_INLINE Bitboard unattacked(const Board& board, Colour attacker, Bitboard squares, Bitboard blockers) {
  const Bitboard them = board[attacker];
  squares &= ~(pawn_attacks(attacker, them & board[kPawnStep]) | neighbours(them & board[kKingStep]));
  for (const Square knight : Squares{them & board[kKnightLeap]}) squares &= ~knight_attacks(knight);
  for (const Square rook : Squares{them & board[kOneAxis]}) squares &= ~rook_attacks(rook, blockers);
  for (const Square bishop : Squares{them & board[kTwoAxes]}) squares &= ~bishop_attacks(bishop, blockers);
  return squares;
}

// Where a piece that is no pawn attacks.
inline Bitboard piece_attacks(const Board& board, Square from) {
  Bitboard attacks = has_bit(board[kKingStep], from) ? king_attacks(from) : 0;
  if (has_bit(board[kKnightLeap], from)) attacks = knight_attacks(from);
  if (has_bit(board[kOneAxis], from)) attacks = rook_attacks(from, board.occupied());
  if (has_bit(board[kTwoAxes], from)) attacks |= bishop_attacks(from, board.occupied());
  return attacks;
}

struct MoveContext {
  const Geometry& geometry;
  Safety safety;
  Bitboard passers = 0;  // enemy pawns that may be taken en passant
  Bitboard doomed = 0;   // enemy pieces that the move must capture
};

// With kSafe, only the moves that leave no royal attacked on this board and no doomed piece standing.
template <Colour Us, bool kSafe, class Sink>
class MoveGenerator {
 public:
  MoveGenerator(const Board& board, const MoveContext& context, Sink& sink)
      : board_(board), context_(context), sink_(sink), open_(context.geometry.area & ~board[Us]) {}

  PYBOARD_INLINE void run() {
    Bitboard free = board_[Us] & ~board_[kRoyal];
    Bitboard allowed = open_;
    if constexpr (kSafe) {
      allowed &= context_.safety.evasions & doomed_mask();
      const Bitboard pinned = free & context_.safety.pinned;
      free &= ~pinned;
      for (const Square from : Squares{pinned}) pinned_piece(from, allowed);
    }
    pawns(free & board_[kPawnStep], allowed);
    const Bitboard occupied = board_.occupied();
    for (const Square from : Squares{free & board_[kKnightLeap]})
      sink_.piece(from, knight_attacks(from) & allowed);
    for (const Square from : Squares{free & board_[kTwoAxes]}) {
      sink_.piece(from, bishop_attacks(from, occupied) & allowed);
    }
    for (const Square from : Squares{free & board_[kOneAxis]}) {
      sink_.piece(from, rook_attacks(from, occupied) & allowed);
    }
    for (const Square from : Squares{free & board_[kKingStep]})
      sink_.piece(from, king_attacks(from) & allowed);
    for (const Square from : Squares{board_.royals(Us)}) royal(from);
    if (context_.passers != 0) en_passant();
  }

 private:
  static constexpr int kUp = Us == kWhite ? 8 : -8;

  Bitboard doomed_mask() const {
    if (context_.doomed == 0) return kEverySquare;
    return several_bits(context_.doomed) ? 0 : context_.doomed;
  }

  // For the rare moves that masks do not settle.
  PYBOARD_NOINLINE Bitboard tried(Square from, Bitboard targets) const {
    if constexpr (kSafe) {
      for (const Square to : Squares{targets}) {
        const Board next = board_.after(from, to);
        if (next.royal_is_attacked(Us) || (next[!Us] & context_.doomed) != 0) targets &= ~bit(to);
      }
    }
    return targets;
  }

  PYBOARD_INLINE void pawns(Bitboard pawns, Bitboard allowed) {
    const Bitboard empty = open_ & ~board_[!Us];
    const Bitboard ahead = forward(Us, pawns);
    const Bitboard prey = board_[!Us] & allowed;
    const std::array<Bitboard, 4> targets = {
        ahead & empty & allowed,
        forward(Us, forward(Us, pawns & board_[kUnmoved]) & empty) & empty & allowed,
        east(ahead) & prey,
        west(ahead) & prey,
    };
    constexpr std::array<int, 4> kSteps = {kUp, 2 * kUp, kUp + 1, kUp - 1};
    const Bitboard last_rank = context_.geometry.last_rank[Us];
    for (std::size_t i = 0; i < 4; ++i) sink_.pawns(kSteps[i], targets[i] & ~last_rank);
    if (((targets[0] | targets[1] | targets[2] | targets[3]) & last_rank) == 0) return;
    for (std::size_t i = 0; i < 4; ++i) sink_.promotions(kSteps[i], targets[i] & last_rank);
  }

  void pinned_piece(Square from, Bitboard allowed) {
    // Each royal that it shields holds it to the line from that royal to the pinning piece.
    const Bitboard others = board_.occupied() & ~bit(from);
    for (const Square royal : Squares{board_.royals(Us)}) {
      const Bitboard pinners = (rook_attacks(royal, others) & board_[kOneAxis]) |
                               (bishop_attacks(royal, others) & board_[kTwoAxes]);
      for (const Square pinner : Squares{pinners & board_[!Us]})
        allowed &= between(royal, pinner) | bit(pinner);
    }
    if (has_bit(board_[kPawnStep], from)) {
      pawns(bit(from), allowed);
    } else {
      sink_.piece(from, piece_attacks(board_, from) & allowed);
    }
  }

  PYBOARD_INLINE void royal(Square from) {
    const bool is_king = has_bit(board_[kKingStep], from);
    Bitboard targets = (is_king ? king_attacks(from) : piece_attacks(board_, from)) & open_;
    const Bitboard others = board_.occupied() & ~bit(from);
    const bool alone = !several_bits(board_.royals(Us));
    // A king with no step has no room to castle either.
    if (targets == 0) return;
    const bool may_castle =
        is_king && has_bit(board_[kUnmoved], from) && (sideways(bit(from)) & ~others) != 0;
    const Bitboard safe = unattacked(board_, !Us, kEverySquare, others);
    if constexpr (kSafe) targets = alone ? targets & safe & doomed_mask() : tried(from, targets & safe);
    if (may_castle) targets |= castlings(from, safe, alone);
    sink_.piece(from, targets);
  }

  Bitboard castlings(Square king, Bitboard safe, bool alone) const {
    Bitboard targets = 0;
    for (const bool eastward : {false, true}) {
      const Bitboard rook = board_.castling_rook(king, eastward);
      if (rook == 0) continue;
      const Square to = eastward ? king + 2 : king - 2;
      const Bitboard walk = bit(king) | between(king, to) | bit(to);
      if ((walk & ~safe) != 0) continue;
      // A rook in the corner and beyond the king's reach can have shielded nothing.
      const bool plain = alone && context_.doomed == 0 && (rook & (kFileA | kFileH) & ~walk) != 0;
      targets |= plain ? bit(to) : tried(king, bit(to));
    }
    return targets;
  }

  void en_passant() {
    for (const Square victim : Squares{context_.passers}) {
      for (const Square from : Squares{sideways(bit(victim)) & board_[Us] & board_[kPawnStep]}) {
        sink_.piece(from, tried(from, bit(victim + kUp)));
      }
    }
  }

  const Board& board_;
  const MoveContext& context_;
  Sink& sink_;
  Bitboard open_;
};

template <bool kSafe, class Sink>
PYBOARD_INLINE void generate_moves(const Board& board, Colour us, const MoveContext& context, Sink& sink) {
  if (us == kWhite) {
    MoveGenerator<kWhite, kSafe, Sink>(board, context, sink).run();
  } else {
    MoveGenerator<kBlack, kSafe, Sink>(board, context, sink).run();
  }
}

struct MoveCounter {
  int promotion_choices = 1;
  int moves = 0;
  void piece(Square /*from*/, Bitboard targets) { moves += count_bits(targets); }
  void pawns(int /*step*/, Bitboard targets) { moves += count_bits(targets); }
  void promotions(int /*step*/, Bitboard targets) { moves += promotion_choices * count_bits(targets); }
};

// Calls `visit(from, to, promotion)` for each move.
template <class Visit>
struct MoveVisitor {
  std::span<const Piece> promotion_choices;
  Visit visit;

  void piece(Square from, Bitboard targets) {
    for (const Square to : Squares{targets}) visit(from, to, Piece::kNone);
  }
  void pawns(int step, Bitboard targets) {
    for (const Square to : Squares{targets}) visit(to - step, to, Piece::kNone);
  }
  void promotions(int step, Bitboard targets) {
    for (const Square to : Squares{targets}) {
      for (const Piece choice : promotion_choices) visit(to - step, to, choice);
    }
  }
};

template <bool kSafe, class Visit>
void for_each_move(const Board& board, Colour us, const MoveContext& context,
                   std::span<const Piece> promotions, Visit visit) {
  MoveVisitor<Visit> visitor{promotions, visit};
  generate_moves<kSafe>(board, us, context, visitor);
}

}  // namespace pyboard::PYBOARD_PATH::chess
