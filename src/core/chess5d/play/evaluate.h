// The static value of a position for the mover: a weighted sum of the terms in weights.h.
#pragma once

#include "chess5d/play/board_cache.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Plays out the winning captures on each board first. It remembers each board's score, so only new boards
// cost anything.
int evaluate(Multiverse& multiverse, BoardCache& cache);

// Of the boards as they stand.
std::vector<double> evaluation_terms(const Multiverse& multiverse);

}  // namespace pyboard::PYBOARD_PATH::chess5d
