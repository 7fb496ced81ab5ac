// A search's shares, as people are told them.
#pragma once

#include "game/search.h"
#include "gype/rules/position.h"
#include "search/expectimax/shares.h"

namespace pyboard::PYBOARD_PATH::gype {

// The score of a win at once. Each further ply of a proof takes one off.
inline constexpr int kWinningScore = 20000;

// Sets the line's score and chances. `depth` is how far the search has looked from `position`.
void forecast(const Position& position, const search::Shares& shares, int depth, SearchLine& line);

}  // namespace pyboard::PYBOARD_PATH::gype
