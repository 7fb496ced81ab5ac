// The pieces of 5D chess, which include the orthodox ones.
#pragma once

#include <cstdint>
#include <string_view>

namespace pyboard {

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
