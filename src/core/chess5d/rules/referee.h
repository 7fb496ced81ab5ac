// Judges single moves and submits that come from outside, and says what is wrong with them.
#pragma once

#include <optional>
#include <string>

#include "chess5d/rules/names.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// `move` with its promotion filled in, if it can be played.
std::optional<Move> playable(const Multiverse& multiverse, const Move& move);

// Requires that `move` is not playable.
std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering);

// The limit that a playable move would take the multiverse past. Empty for none.
std::string_view limit_passed(const Multiverse& multiverse, const Move& move);

bool can_submit(const Multiverse& multiverse);
// Empty when the turn can be submitted.
std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering);

// As in "the queen on (0T3)h5 attacks the king on (0T1)e8".
std::string describe_threat(const Multiverse& multiverse, const Path& threat, std::string_view verb,
                            Numbering numbering);

}  // namespace pyboard::PYBOARD_PATH::chess5d
