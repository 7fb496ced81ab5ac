// The numbers that shape the choice of 5D turns, fitted in matches.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// Merits, as in chess/merits.h.
PYBOARD_TUNABLE(kMeritOfBoardsBest, 9700, 0, 20000);
PYBOARD_TUNABLE(kMeritOfKiller, 6100, 0, 12000);
PYBOARD_TUNABLE(kMeritOfCheckAcross, 2992, 0, 8000);
PYBOARD_TUNABLE(kMeritOfSkip, 7000, 0, 14000);
PYBOARD_TUNABLE(kMeritOfOptionalStep, -7700, -14000, 2000);
PYBOARD_TUNABLE(kMeritOfOptionalJump, -2600, -10000, 4000);
PYBOARD_TUNABLE(kMeritOfHop, 384, -8000, 4000);
PYBOARD_TUNABLE(kMeritOfBranch, -8386, -14000, 2000);
// Steps with this much are tried before any jump is listed.
PYBOARD_TUNABLE(kMeritBeforeJumps, 5300, 0, 14000);
// A capture that costs a timeline counts as one only if it wins this much.
PYBOARD_TUNABLE(kGainWorthBranch, 750, 400, 1400);

// The reward of a move of the base that refutes, in sixteenths of that of a change.
PYBOARD_TUNABLE(kBaseReward, 18, 0, 32);
// A board's default move gives way to one from a search that is up to this much shallower.
PYBOARD_TUNABLE(kDefaultDepthSlack, 1, 0, 12);

// The weight of the correction history, and how fast it learns.
PYBOARD_TUNABLE(kCorrectionWeight, 23, 0, 48);
PYBOARD_TUNABLE(kCorrectionRate, 11, 0, 32);

// The least depth at which a node that is not losing tries each kind of move.
PYBOARD_TUNABLE(kOptionalBoardDepth, 3, 1, 10);
PYBOARD_TUNABLE(kOptionalQuietDepth, 5, 1, 12);
PYBOARD_TUNABLE(kQuietJumpDepth, 6, 1, 12);
PYBOARD_TUNABLE(kQuietJumpDepthInCheck, 4, 1, 10);
PYBOARD_TUNABLE(kInactiveBranchDepth, 4, 1, 12);

// With several boards, a node off the principal variation saves on turns that seldom matter. Below these
// depths, it tries no check that gives material away, and no quiet step on a timeline that its line has not
// touched.
PYBOARD_TUNABLE(kSacrificialCheckDepth, 2, 0, 8);
PYBOARD_TUNABLE(kUntouchedBoardDepth, 3, 0, 8);
// Once it wants only forcing turns, it tries this many checks for each ply of its depth.
PYBOARD_TUNABLE(kLateChecksPerPly, 3, 1, 8);

// With several boards, a node gives up after this many escapes that are not legal, or turns that lose.
PYBOARD_TUNABLE(kMostFailedEscapes, 60, 8, 128);
PYBOARD_TUNABLE(kMostLostTurns, 7, 1, 32);
PYBOARD_TUNABLE(kMostLostTurnsPerPly, 11, 0, 48);
PYBOARD_TUNABLE(kEnumeratedTurnsPerPly, 1, 0, 6);

}  // namespace pyboard::tuning
