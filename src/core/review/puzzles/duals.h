// Duals: the places after a problem's key where the attacker has more than one way to go on.
#pragma once

#include "base/json_out.h"
#include "engine/engine.h"

namespace pyboard::review {

// `keys` mate within `turns`. The answer has the `duals`, and whether they are `complete` within the limits.
PYBOARD_EXPORT JsonOut find_duals(const Game& game, const std::vector<std::string>& keys, int turns,
                                  const SearchOptions& limits, Engine& engine, Control& control);

}  // namespace pyboard::review
