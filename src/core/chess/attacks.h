// Attacks within one board. The tables are small enough for the first-level cache and need no start-up.
#pragma once

#include <array>

#include "chess/bitboard.h"

namespace pyboard::PYBOARD_PATH::chess {

struct SquareTables {
  Bitboard rising, falling;  // the two diagonals, without the square
  Bitboard straights;        // its file and rank, without the square
  Bitboard knight, king;
};

struct AttackTables {
  std::array<SquareTables, 64> squares;
  // [file][the six inner squares of a line]: the files attacked, repeated on every rank.
  std::array<std::array<Bitboard, 64>, 8> across;
  // [rank][the six inner squares of a file]: the squares attacked on the a-file.
  std::array<std::array<Bitboard, 64>, 8> upright;
  // The squares strictly between two that share a line.
  std::array<std::array<Bitboard, 64>, 64> between;
  // [distance][square]: the squares within that many king steps.
  std::array<std::array<Bitboard, 64>, 8> within;
};

extern const AttackTables kTables;

// Multiplying by the b-file folds a line with one square a file into the top rank.
constexpr std::size_t across_index(Bitboard line_occupancy) { return (line_occupancy * (kFileA << 1)) >> 58; }

// Multiplying by the c2-h7 diagonal does the same for the a-file.
constexpr std::size_t upright_index(Bitboard a_file_occupancy) {
  return (a_file_occupancy * 0x0080402010080400) >> 58;
}

PYBOARD_INLINE Bitboard bishop_lines(Square square) {
  return kTables.squares[square].rising | kTables.squares[square].falling;
}
PYBOARD_INLINE Bitboard rook_lines(Square square) { return kTables.squares[square].straights; }
PYBOARD_INLINE Bitboard knight_attacks(Square square) { return kTables.squares[square].knight; }
PYBOARD_INLINE Bitboard king_attacks(Square square) { return kTables.squares[square].king; }
PYBOARD_INLINE Bitboard between(Square a, Square b) { return kTables.between[a][b]; }

PYBOARD_INLINE Bitboard bishop_attacks(Square square, Bitboard occupied) {
  const auto& across = kTables.across[file_of(square)];
  const SquareTables& lines = kTables.squares[square];
  return (across[across_index(occupied & lines.rising)] & lines.rising) |
         (across[across_index(occupied & lines.falling)] & lines.falling);
}

PYBOARD_INLINE Bitboard rook_attacks(Square square, Bitboard occupied) {
  const int file = file_of(square);
  const int rank_start = square & 56;
  return (kTables.across[file][(occupied >> (rank_start + 1)) & 63] & (kRank1 << rank_start)) |
         (kTables.upright[rank_of(square)][upright_index((occupied >> file) & kFileA)] << file);
}

}  // namespace pyboard::PYBOARD_PATH::chess
