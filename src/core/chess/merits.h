// What puts a move early in the search's order, on the scale of MoveHistory. Fitted in 5D matches.
#pragma once

#include "base/tunable.h"

namespace pyboard::merit {

PYBOARD_TUNABLE(kCheck, 7300, 0, 16000);
PYBOARD_TUNABLE(kSacrificialCheck, 4700, 0, 16000);
PYBOARD_TUNABLE(kWinningCapture, 14000, 6000, 18000);
PYBOARD_TUNABLE(kEvenCapture, 9200, 2000, 16000);
PYBOARD_TUNABLE(kLosingCapture, -2000, -10000, 4000);
PYBOARD_TUNABLE(kLosingMove, -5100, -12000, 0);
PYBOARD_TUNABLE(kRescue, 3300, 0, 8000);
PYBOARD_TUNABLE(kThreat, 3100, 0, 8000);
PYBOARD_TUNABLE(kRoyalStep, -2400, -8000, 2000);
PYBOARD_TUNABLE(kSidestep, 2000, 0, 6000);

// For each hundredth of a pawn.
PYBOARD_TUNABLE(kByGain, 6, 0, 8);
PYBOARD_TUNABLE(kByLoss, 4, 0, 8);
PYBOARD_TUNABLE(kByRescued, 5, 0, 8);

// An exchange that wins or loses no more than this is even.
PYBOARD_TUNABLE(kEvenWithin, 30, 0, 120);

// What a refutation adds to its move's history.
PYBOARD_TUNABLE(kBonusPerPly, 320, 0, 800);
PYBOARD_TUNABLE(kMostBonus, 1410, 200, 3000);

}  // namespace pyboard::merit
