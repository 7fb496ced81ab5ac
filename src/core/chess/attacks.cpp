#include "chess/attacks.h"

namespace pyboard::PYBOARD_PATH::chess {

namespace {

constexpr bool on_board(int file, int rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8; }

constexpr Bitboard ray(Square from, int file_step, int rank_step, Bitboard occupied) {
  Bitboard seen = 0;
  for (int file = file_of(from) + file_step, rank = rank_of(from) + rank_step;
       on_board(file, rank) && (seen & occupied) == 0; file += file_step, rank += rank_step) {
    seen |= bit(square_at(file, rank));
  }
  return seen;
}

constexpr Bitboard line(Square from, int file_step, int rank_step, Bitboard occupied = 0) {
  return ray(from, file_step, rank_step, occupied) | ray(from, -file_step, -rank_step, occupied);
}

constexpr void fill_between(std::array<Bitboard, 64>& between, Square from, int file_step, int rank_step) {
  for (const Square to : Squares{ray(from, file_step, rank_step, 0)}) {
    between[to] = ray(from, file_step, rank_step, bit(to)) & ~bit(to);
  }
}

constexpr AttackTables make_tables() {
  AttackTables tables{};
  for (Square square{0}; square < 64; ++square) {
    const Bitboard here = bit(square);
    tables.squares[square] = {
        .rising = line(square, 1, 1),
        .falling = line(square, 1, -1),
        .straights = line(square, 1, 0) | line(square, 0, 1),
        .knight = diagonal_neighbours(straight_neighbours(here)) & ~straight_neighbours(here),
        .king = neighbours(here),
    };
    for (int direction = 0; direction < 9; ++direction) {
      if (direction != 4) fill_between(tables.between[square], square, direction % 3 - 1, direction / 3 - 1);
    }
    Bitboard box = here;
    for (auto& by_square : tables.within) {
      by_square[square] = box;
      box |= neighbours(box);
    }
  }
  for (int place = 0; place < 8; ++place) {
    for (Bitboard inner = 0; inner < 64; ++inner) {
      tables.across[place][inner] = line(Square(place), 1, 0, inner << 1) * kFileA;
      Bitboard on_file = 0;
      for (const int rank : Bits{inner << 1}) on_file |= bit(square_at(0, rank));
      tables.upright[place][upright_index(on_file)] = line(square_at(0, place), 0, 1, on_file);
    }
  }
  return tables;
}

}  // namespace

constinit const AttackTables kTables = make_tables();

}  // namespace pyboard::PYBOARD_PATH::chess
