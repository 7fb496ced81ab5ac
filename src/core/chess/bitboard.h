// Sets of squares on one chess board. Each is the bit of its number.
#pragma once

#include <string>

#include "base/bits.h"
#include "chess/piece.h"

namespace pyboard::PYBOARD_PATH::chess {

using Bitboard = std::uint64_t;
using Squares = BitsOf<Square>;

// The values index tables and are the parity of a board's ply.
enum Colour : std::uint8_t { kWhite, kBlack };
constexpr Colour operator!(Colour colour) { return static_cast<Colour>(colour ^ 1); }
constexpr std::string_view name_of(Colour colour) { return colour == kWhite ? "White" : "Black"; }

inline constexpr Bitboard kEverySquare = ~Bitboard{0};
inline constexpr Bitboard kFileA = 0x0101010101010101;
inline constexpr Bitboard kFileH = kFileA << 7;
inline constexpr Bitboard kRank1 = 0xff;

constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }
constexpr Square square_at(int file, int rank) { return Square(rank * 8 + file); }
constexpr Square lowest_square(Bitboard set) { return Square(lowest_bit(set)); }

inline std::string name_of(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

// A piece shifted off one side would reappear on the other.
PYBOARD_INLINE constexpr Bitboard east(Bitboard set) { return (set & ~kFileH) << 1; }
PYBOARD_INLINE constexpr Bitboard west(Bitboard set) { return (set & ~kFileA) >> 1; }
PYBOARD_INLINE constexpr Bitboard sideways(Bitboard set) { return east(set) | west(set); }
PYBOARD_INLINE constexpr Bitboard forward(Colour colour, Bitboard set) {
  return colour == kWhite ? set << 8 : set >> 8;
}
PYBOARD_INLINE constexpr Bitboard straight_neighbours(Bitboard set) {
  return sideways(set) | set << 8 | set >> 8;
}
PYBOARD_INLINE constexpr Bitboard diagonal_neighbours(Bitboard set) { return sideways(set << 8 | set >> 8); }
PYBOARD_INLINE constexpr Bitboard neighbours(Bitboard set) {
  const Bitboard beside = sideways(set);
  return beside | (set | beside) << 8 | (set | beside) >> 8;
}
PYBOARD_INLINE constexpr Bitboard two_straight_steps(Bitboard set) {
  return (set & ~(kFileH | kFileH >> 1)) << 2 | (set & ~(kFileA | kFileA << 1)) >> 2 | set << 16 | set >> 16;
}
PYBOARD_INLINE constexpr Bitboard pawn_attacks(Colour colour, Bitboard pawns) {
  return sideways(forward(colour, pawns));
}

}  // namespace pyboard::PYBOARD_PATH::chess
