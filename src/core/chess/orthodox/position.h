// Orthodox chess: one board, one king a side, and the draws.
#pragma once

#include <string>
#include <vector>

#include "chess/moves.h"

namespace pyboard::PYBOARD_PATH::chess {

struct Step {
  Square::As<std::uint8_t> from, to;
  Piece promotion;
  bool operator==(const Step&) const = default;
};

inline constexpr std::array<Piece, 4> kOrthodoxPromotions = {Piece::kQueen, Piece::kRook, Piece::kBishop,
                                                             Piece::kKnight};
inline constexpr Geometry kOrthodoxGeometry;

struct Orthodox {
  Board board;
  Bitboard passer = 0;  // the pawn that has just made a double step beside an enemy pawn
  Colour mover = kWhite;
  int quiet_plies = 0;  // since the last capture or pawn move
  int move_number = 1;

  PYBOARD_INLINE Orthodox after(Step step) const {
    const bool pawn = has_bit(board[kPawnStep], step.from);
    const bool passes = pawn && (step.from ^ step.to) == 16 &&
                        (sideways(bit(step.to)) & board[kPawnStep] & board[!mover]) != 0;
    return {board.after(step.from, step.to, step.promotion), passes ? bit(step.to) : 0, !mover,
            pawn || has_bit(board[!mover], step.to) ? 0 : quiet_plies + 1, move_number + mover};
  }

  Orthodox after_null_move() const { return {board, 0, !mover, quiet_plies + 1, move_number + mover}; }

  // A FEN may hold any number of pieces, but none has more than 27 moves.
  using StepBuffer = std::array<Step, std::size_t{63} * 27>;

  int count_moves() const;
  std::span<const Step> list_steps(StepBuffer& buffer) const;
  std::vector<Step> steps() const;
  bool in_check() const { return board.royal_is_attacked(mover); }
  bool can_take_en_passant() const;
  bool lacks_mating_material() const;
  // The rooks that may still castle some day.
  Bitboard castling_rights() const;
  // Equal for positions that count as repeated.
  std::uint64_t key() const;
};

}  // namespace pyboard::PYBOARD_PATH::chess
