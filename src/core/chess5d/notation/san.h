// Moves as 5DPGN writes them.
#pragma once

#include <string>

#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Move parse_san(const Multiverse& multiverse, std::string_view text);

// Requires a playable move. The full form names the board and the first square of every move.
std::string san(const Multiverse& multiverse, const Move& move, bool full);

}  // namespace pyboard::PYBOARD_PATH::chess5d
