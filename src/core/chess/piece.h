// Squares, and the pieces of 5D chess, which include the orthodox ones.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/index.h"

namespace pyboard {

// a1 is 0, b1 is 1 and h8 is 63, whatever the size of the board.
using Square = Index<struct SquareKind>;

enum class Piece : std::uint8_t {
  kNone,
  kPawn,
  kBrawn,
  kKnight,
  kBishop,
  kRook,
  kUnicorn,
  kDragon,
  kPrincess,
  kQueen,
  kRoyalQueen,
  kKing,
  kCommonKing,
};
inline constexpr std::string_view kPieceLetters = ".PWNBRUDSQYKC";

}  // namespace pyboard
