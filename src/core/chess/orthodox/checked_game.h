// A game of orthodox chess with its history, which checks everything that it is given.
#pragma once

#include <span>

#include "chess/orthodox/game.h"

namespace pyboard::PYBOARD_PATH::chess {

std::unique_ptr<Game> open_orthodox(std::span<const std::string_view> start);

}  // namespace pyboard::PYBOARD_PATH::chess
