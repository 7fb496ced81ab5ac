// An episode as one line of text, for pickles: its dice, its turns left, its choices and its position.
#pragma once

#include "game/game.h"

namespace pyboard {

PYBOARD_EXPORT std::string store_episode(const Episode& episode);

// A copy of `like`, which has the start and the options, in the state that the line has.
PYBOARD_EXPORT std::unique_ptr<Episode> restore_episode(const Episode& like, std::string_view line);

// One of such a line's numbers.
std::uint64_t stored_number(std::string_view text);

}  // namespace pyboard
