// Judges single moves and submits that come from outside.
#pragma once

#include <optional>
#include <string_view>

#include "chess5d/rules/names.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// `move` with its promotion filled in, if it can be played.
std::optional<Move> playable(const Multiverse& multiverse, const Move& move);

// The limit that a playable move would take the multiverse past. Empty for none.
std::string_view limit_passed(const Multiverse& multiverse, const Move& move);

bool can_submit(const Multiverse& multiverse);

}  // namespace pyboard::PYBOARD_PATH::chess5d
