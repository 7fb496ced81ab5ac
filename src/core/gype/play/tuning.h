// The numbers of Gype's search that only a match can choose.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// The network is asked about a move whose gain is this near to the best, and this much further for each ply
// that follows.
PYBOARD_TUNABLE(kGainMargin, 120, 0, 400);
PYBOARD_TUNABLE(kGainMarginAPly, 50, 0, 200);
// Once a seat needs only this many dice, every move is looked at and dice are rolled independently.
PYBOARD_TUNABLE(kSharpFrom, 2, 1, 4);

}  // namespace pyboard::tuning
