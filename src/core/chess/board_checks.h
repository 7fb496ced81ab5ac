// Where a piece would give check from, within one board.
#pragma once

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

class BoardChecks {
 public:
  void add_board(const Board& board, Colour us) {
    const Bitboard royals = board.royals(!us);
    squares(kKingStep) |= neighbours(royals);
    squares(kPawnStep) |= pawn_attacks(!us, royals);
    for (const Square royal : Squares{royals}) {
      squares(kOneAxis) |= rook_attacks(royal, board.occupied());
      squares(kTwoAxes) |= bishop_attacks(royal, board.occupied());
      squares(kKnightLeap) |= knight_attacks(royal);
      const Bitboard aligned =
          (rook_lines(royal) & board[kOneAxis]) | (bishop_lines(royal) & board[kTwoAxes]);
      for (const Square slider : Squares{aligned & board[us]}) {
        const Bitboard blockers = between(royal, slider) & board.occupied();
        uncoverers_ |= several_bits(blockers) ? 0 : blockers & board[us];
      }
    }
  }

  // For a piece with these traits.
  PYBOARD_INLINE Bitboard of(unsigned traits) const {
    Bitboard squares = 0;
    for (const int index : Bits{traits >> kOneAxis}) squares |= by_trait_[index];
    return squares;
  }
  Bitboard of_any_piece() const { return of((1U << kPlaneCount) - 1); }
  // The pieces that uncover a check on their own board when they leave their line.
  Bitboard uncoverers() const { return uncoverers_; }

 protected:
  Bitboard& squares(int trait) { return by_trait_[trait - kOneAxis]; }

 private:
  std::array<Bitboard, kPlaneCount - kOneAxis> by_trait_{};
  Bitboard uncoverers_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess
