// Judges single moves and submits that come from outside, and says what is wrong with them.
#pragma once

#include <string>

#include "chess5d/fen.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// `move` with its promotion filled in, if it can be played.
std::optional<Move> playable(const Multiverse& multiverse, const Move& move);

// Requires that `move` is not playable.
std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering);

// Throws where a playable move would take the multiverse past a limit.
void check_limits(const Multiverse& multiverse, const Move& move);

// Empty when the turn can be submitted.
std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering);

std::string board_name(const Multiverse& multiverse, int line, int turn, Numbering numbering);

}  // namespace pyboard::PYBOARD_PATH::chess5d
