// The static value of a position for the mover: a weighted sum of the terms in weights.h.
#pragma once

#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Remembers each board's score on the board, so only new boards cost anything.
int evaluate(Multiverse& multiverse);

std::vector<double> evaluation_terms(const Multiverse& multiverse);

}  // namespace pyboard::PYBOARD_PATH::chess5d
