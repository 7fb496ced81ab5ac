// The numbers that order the mate solver's work. Costs are in sixteenths of a
// doubling of the work that is left.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// Of listing more of the attacker's turns.
PYBOARD_TUNABLE(kCostOfLastSingles, 40, 0, 160);
PYBOARD_TUNABLE(kCostOfSingles, 88, 16, 200);
PYBOARD_TUNABLE(kCostOfCombinations, 144, 32, 240);
PYBOARD_TUNABLE(kCostOfEvery, 128, 32, 240);

// Of an attack before any defence has been tried. A check also costs the logarithm of the defences to it.
PYBOARD_TUNABLE(kCostOfCheck, 8, 0, 64);
PYBOARD_TUNABLE(kCostOfFreedom, 16, 4, 40);
PYBOARD_TUNABLE(kCostOfLateCheck, 8, 0, 16);
PYBOARD_TUNABLE(kCostOfCapture, 104, 32, 200);
PYBOARD_TUNABLE(kCostOfQuietTurn, 120, 32, 240);
PYBOARD_TUNABLE(kMostCostOfEcho, 16, 0, 96);
// For each 400 centipawns that the network takes the attack to lose, and the bounds of that.
PYBOARD_TUNABLE(kCostOfLoss, 20, 0, 80);
PYBOARD_TUNABLE(kMostCostOfLoss, 48, 0, 128);
PYBOARD_TUNABLE(kMostReliefOfGain, 32, 0, 96);
// For each doubling of the defences that it has beaten.
PYBOARD_TUNABLE(kReliefOfBeaten, 10, 0, 32);
// An attack goes on until it costs this much more than the next, so that the solver does not dither.
PYBOARD_TUNABLE(kCostSlack, 16, 2, 64);
// Of a first turn that is another thread's to prove.
PYBOARD_TUNABLE(kCostOfOthersTurn, 48, 0, 160);

}  // namespace pyboard::tuning
