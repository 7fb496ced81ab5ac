// The numbers that shape the choice of 5D turns, fitted in matches.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// Merits, as in chess/merits.h.
PYBOARD_TUNABLE(kMeritOfBoardsBest, 10500, 0, 20000);
PYBOARD_TUNABLE(kMeritOfCheckAcross, 1600, 0, 8000);
PYBOARD_TUNABLE(kMeritOfSkip, 6300, 0, 14000);
PYBOARD_TUNABLE(kMeritOfOptionalStep, -6000, -14000, 2000);
PYBOARD_TUNABLE(kMeritOfOptionalJump, -2000, -10000, 4000);
PYBOARD_TUNABLE(kMeritOfHop, -800, -8000, 4000);
PYBOARD_TUNABLE(kMeritOfBranch, -6600, -14000, 2000);
// Steps with this much are tried before any jump is listed.
PYBOARD_TUNABLE(kMeritBeforeJumps, 5000, 0, 14000);
// A capture that costs a timeline counts as one only if it wins this much.
PYBOARD_TUNABLE(kGainWorthBranch, 650, 0, 1400);

// The least depth at which a node that is not losing tries each kind of move.
PYBOARD_TUNABLE(kOptionalBoardDepth, 3, 1, 10);
PYBOARD_TUNABLE(kOptionalQuietDepth, 5, 1, 12);
PYBOARD_TUNABLE(kQuietJumpDepth, 7, 1, 12);
PYBOARD_TUNABLE(kQuietJumpDepthInCheck, 3, 1, 10);
PYBOARD_TUNABLE(kInactiveBranchDepth, 5, 1, 12);

// With several boards, a node gives up after this many escapes that are not legal, or turns that lose.
PYBOARD_TUNABLE(kMostFailedEscapes, 48, 8, 128);
PYBOARD_TUNABLE(kMostLostTurns, 8, 1, 32);
PYBOARD_TUNABLE(kMostLostTurnsPerPly, 16, 0, 48);
PYBOARD_TUNABLE(kEnumeratedTurnsPerPly, 1, 0, 6);

}  // namespace pyboard::tuning
