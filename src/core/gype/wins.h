// The moves that win at once. The dice leave nothing longer to prove.
#pragma once

#include <span>

#include "game/search.h"
#include "gype/rules/position.h"
#include "search/budget.h"

namespace pyboard::PYBOARD_PATH::gype {

// Adds a line for each distinct winning move, among `only` if that has any. Returns whether it has added them
// all.
bool list_wins(const Position& position, std::span<const SpelledMove> only, search::Budget& budget,
               std::vector<SearchLine>& lines);

}  // namespace pyboard::PYBOARD_PATH::gype
