// Squares of the multiverse and moves between them.
#pragma once

#include "chess/piece.h"

namespace pyboard {

// A timeline's number, as 5DUCI has it: the centre of an even game is -1 and 0.
using Line = Index<struct LineKind>;
// Where a board stands along its timeline: 2T, plus one for Black.
using Ply = Index<struct PlyKind>;

struct Place {
  Line::As<std::int16_t> line{0};
  std::int16_t turn = 0;
  Square::As<std::uint8_t> square{0};
  bool same_board(Place other) const { return line == other.line && turn == other.turn; }
  bool operator==(const Place&) const = default;
};

struct Move5d {
  Place from, to;
  Piece promotion = Piece::kNone;
  bool is_jump() const { return !from.same_board(to); }
  bool operator==(const Move5d&) const = default;
};

}  // namespace pyboard
