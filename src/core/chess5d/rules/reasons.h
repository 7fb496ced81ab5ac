// Says why a move or a submit is refused, and what a check is.
#pragma once

#include <string>

#include "chess5d/rules/referee.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Requires that `move` is not playable.
std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering);

// Empty when the turn can be submitted.
std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering);

// As in "the queen on White's (0T4)h5 attacks the king on White's (0T1)e8, going 3 turns back, …".
std::string describe_threat(const Multiverse& multiverse, const Path& threat, std::string_view verb,
                            Numbering numbering);

}  // namespace pyboard::PYBOARD_PATH::chess5d
