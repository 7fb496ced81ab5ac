// What keeps the engine racing where its chance alone would not: when the game is decided, when it is getting
// nowhere, and when only its staying at home keeps another seat from winning.
#pragma once

#include <span>

#include "gype/play/candidates.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Urge {
  std::vector<int> progress;  // for each move, in hundredths of a turn
  bool overrides_chances = false;
};

// `idle_turns` is how many of its own turns ago the mover first had its dice furthest forward.
Urge urge_to_race(const Position& position, std::span<const Candidate> moves, int idle_turns);

// Whether the side is near its finish, and cannot win unless another seat leaves home.
bool is_blocked(const Position& position, Side side);

}  // namespace pyboard::PYBOARD_PATH::gype
