// Judges single moves and submits that come from outside, and says what is wrong with them.
#pragma once

#include <optional>
#include <string>

#include "chess5d/rules/names.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// `move` with its promotion filled in, if it can be played.
std::optional<Move> playable(const Multiverse& multiverse, const Move& move);

// Requires that `move` is not playable.
std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering);

// The limit that a playable move would take the multiverse past. Empty for none.
std::string_view limit_passed(const Multiverse& multiverse, const Move& move);

// Empty when the turn can be submitted.
std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering);

}  // namespace pyboard::PYBOARD_PATH::chess5d
