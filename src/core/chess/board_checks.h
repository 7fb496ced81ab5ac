// Where a piece would give check from, within one board.
#pragma once

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

// The squares that see one side's royals, by the way in which they do.
struct RoyalLines {
  Bitboard straight = 0, diagonal = 0, leaps = 0, beside = 0;
};

PYBOARD_INLINE RoyalLines royal_lines_of(const Board& board, Colour owner) {
  RoyalLines lines;
  for (const Square royal : Squares{board.royals(owner)}) {
    lines.straight |= rook_attacks(royal, board.occupied());
    lines.diagonal |= bishop_attacks(royal, board.occupied());
    lines.leaps |= knight_attacks(royal);
    lines.beside |= king_attacks(royal);
  }
  return lines;
}

// The pieces of `us` that uncover a check when they leave their line.
PYBOARD_INLINE Bitboard uncoverers_of(const Board& board, Colour us) {
  Bitboard uncoverers = 0;
  for (const Square royal : Squares{board.royals(!us)}) {
    const Bitboard aligned = (rook_lines(royal) & board[kOneAxis]) | (bishop_lines(royal) & board[kTwoAxes]);
    for (const Square slider : Squares{aligned & board[us]}) {
      const Bitboard blockers = between(royal, slider) & board.occupied();
      uncoverers |= several_bits(blockers) ? 0 : blockers & board[us];
    }
  }
  return uncoverers;
}

class BoardChecks {
 public:
  // `lines` are those of the other side's royals.
  PYBOARD_INLINE void add_board(const Board& board, Colour us, const RoyalLines& lines) {
    squares(kOneAxis) |= lines.straight;
    squares(kTwoAxes) |= lines.diagonal;
    squares(kKingStep) |= lines.beside;
    squares(kKnightLeap) |= lines.leaps;
    squares(kPawnStep) |= pawn_attacks(!us, board.royals(!us));
  }

  PYBOARD_INLINE Bitboard of(Piece piece) const {
    const auto& traits = kTraitsByPiece[static_cast<std::size_t>(piece)];
    return by_trait_[traits[0]] | by_trait_[traits[1]] | by_trait_[traits[2]] | by_trait_[traits[3]];
  }
  PYBOARD_INLINE Bitboard of_any_piece() const {
    Bitboard squares = 0;
    for (const Bitboard each : by_trait_) squares |= each;
    return squares;
  }

 protected:
  Bitboard& squares(int trait) { return by_trait_[trait - kOneAxis]; }

 private:
  // A piece with fewer than four repeats its first, so that no loop is needed.
  static constexpr auto kTraitsByPiece = [] {
    std::array<std::array<std::uint8_t, 4>, kPieceKinds> lists{};
    for (int kind = 1; kind < kPieceKinds; ++kind) {
      const unsigned traits = traits_of(static_cast<Piece>(kind)) >> kOneAxis;
      lists[kind].fill(static_cast<std::uint8_t>(lowest_bit(traits)));
      int count = 0;
      for (const int trait : Bits{traits}) lists[kind][count++] = static_cast<std::uint8_t>(trait);
    }
    return lists;
  }();

  std::array<Bitboard, kPlaneCount - kOneAxis> by_trait_{};
};

}  // namespace pyboard::PYBOARD_PATH::chess
