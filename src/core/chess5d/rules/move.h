// Squares of the multiverse and moves between them. Timelines have 5DUCI's numbers.
#pragma once

#include "chess/piece.h"

namespace pyboard {

struct Place {
  std::int16_t line = 0;
  std::int16_t turn = 0;
  std::uint8_t square = 0;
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
