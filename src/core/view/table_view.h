// The Gype part of a board's view, and what a die can do.
#pragma once

#include "gype/game.h"
#include "view/json_out.h"

namespace pyboard::view {

void add_table(const Gype& game, JsonOut& view);

// `chain` is a die's cell and its landings so far, as in "d1" or "d1:d3".
PYBOARD_EXPORT JsonOut choices(const Gype& game, const std::string& chain);
// Why `cell` cannot be next. With no chain, that is why its die cannot be chosen. Empty when it can.
std::string why_not_next(const Gype& game, const std::string& chain, const std::string& cell);

}  // namespace pyboard::view
