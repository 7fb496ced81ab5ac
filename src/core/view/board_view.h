// All that a frontend draws. docs/frontends.md lists the fields.
#pragma once

#include "base/json_out.h"
#include "game/game.h"

namespace pyboard::view {

// It never takes long, so it leaves out how the game stands.
PYBOARD_EXPORT JsonOut board_view(const Game& game);

// Nothing where it would take longer than a person waits.
inline constexpr double kVerdictSeconds = 5;
std::optional<Verdict> timely_verdict(const Game& game);

// The status, and what ended the game, who won and the result.
JsonOut standing(const Game& game, Control& control);

}  // namespace pyboard::view
