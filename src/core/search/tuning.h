// The numbers that shape alpha-beta, fitted in 5D matches. Scores are in centipawns.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// Aspiration: the first window of the root's best turn, around its last score.
PYBOARD_TUNABLE(kAspirationDepth, 4, 1, 10);
PYBOARD_TUNABLE(kAspirationMargin, 30, 5, 120);

// Reverse futility pruning: a node that is this far above beta for each ply of depth is not searched.
PYBOARD_TUNABLE(kReverseFutilityDepth, 5, 0, 12);
PYBOARD_TUNABLE(kReverseFutilityMargin, 120, 0, 400);
PYBOARD_TUNABLE(kReverseFutilityImproving, 40, 0, 200);

// Internal iterative reduction: a node this deep that the table does not know loses a ply.
PYBOARD_TUNABLE(kInternalReductionDepth, 4, 2, 12);

// Futility pruning: a node that is this far below alpha tries only forcing turns.
PYBOARD_TUNABLE(kFutilityDepth, 3, 0, 8);
PYBOARD_TUNABLE(kFutilityMargin, 60, 0, 300);
PYBOARD_TUNABLE(kFutilityMarginPerPly, 80, 0, 300);

// Late move pruning: so does one that has tried this many quiet turns. The growth is in eighths, of the
// depth's square and for each further board.
PYBOARD_TUNABLE(kLateMoveCount, 3, 1, 12);
PYBOARD_TUNABLE(kLateMoveCountByDepth, 4, 0, 16);
PYBOARD_TUNABLE(kLateMoveCountByBoard, 1, 0, 8);

// Pruning by static exchange: a node that is not losing tries moves that give material away only from this
// depth.
PYBOARD_TUNABLE(kExchangePruningDepth, 4, 1, 10);

// Late move reductions, in parts of a ply.
inline constexpr int kPartsOfPly = 1024;
PYBOARD_TUNABLE(kReducedFromRank, 2, 1, 6);
PYBOARD_TUNABLE(kReduction, 760, 0, 2000);
PYBOARD_TUNABLE(kReductionByLateness, 220, 0, 800);
PYBOARD_TUNABLE(kReductionIfCutExpected, 350, 0, 1500);
PYBOARD_TUNABLE(kReductionIfNotImproving, 300, 0, 1500);
PYBOARD_TUNABLE(kReliefIfPrincipal, 400, 0, 2000);
PYBOARD_TUNABLE(kReliefIfTactical, 1470, 0, 3000);
PYBOARD_TUNABLE(kReliefIfCheck, 1500, 0, 3000);
PYBOARD_TUNABLE(kReliefIfSacrificialCheck, 950, 0, 3000);
PYBOARD_TUNABLE(kReliefByHistory, 1100, 0, 3000);

// The most that a static score adds to a move's history, or takes from it.
PYBOARD_TUNABLE(kMostNudge, 300, 0, 1000);

// A check is extended up to this many times the root's depth.
PYBOARD_TUNABLE(kCheckExtensionReach, 2, 0, 4);

// Quiescence search. Delta pruning ends it where the score is this far below alpha.
PYBOARD_TUNABLE(kQuiescencePlies, 6, 1, 10);
PYBOARD_TUNABLE(kQuiescencePliesInWideCheck, 1, 0, 4);
PYBOARD_TUNABLE(kQuiescenceTurns, 3, 1, 8);
PYBOARD_TUNABLE(kDeltaPruningMargin, 200, 0, 1000);

// The root picks turns as a node this much deeper would, and takes this many that are not forcing.
PYBOARD_TUNABLE(kRootExtraDepth, 3, 0, 8);
PYBOARD_TUNABLE(kRootTurns, 45, 5, 120);
PYBOARD_TUNABLE(kRootTurnsByDepth, 16, 0, 40);

// The mate solver's work for each 64 units of the search's.
PYBOARD_TUNABLE(kSolverShare, 5, 0, 32);
PYBOARD_TUNABLE(kSolverShareAhead, 48, 0, 128);
PYBOARD_TUNABLE(kSolverShareMating, 256, 16, 512);
PYBOARD_TUNABLE(kFarAhead, 500, 0, 1500);

// On a clock: the turns that a game is taken to have left, and how many shares of the time one turn may take.
PYBOARD_TUNABLE(kTurnsLeft, 20, 5, 50);
PYBOARD_TUNABLE(kMostShares, 4, 1, 8);
// In percent of a turn's share: with a best turn that has stood for several depths, and what doubt adds.
PYBOARD_TUNABLE(kTimeWhenSure, 70, 20, 140);
PYBOARD_TUNABLE(kTimeForNewBest, 60, 0, 200);
PYBOARD_TUNABLE(kTimeForFallingScore, 60, 0, 200);

// With dice, a move loses a ply for each thousand of these: for each thousandth by which the logarithm of its
// odds falls short, for each doubling of its rank, and for not being the first.
PYBOARD_TUNABLE(kChanceGapWeight, 10, 0, 30);
PYBOARD_TUNABLE(kChanceRankWeight, 400, 0, 1200);
PYBOARD_TUNABLE(kChanceBase, 0, 0, 1500);
PYBOARD_TUNABLE(kChanceRootLeniency, 0, 0, 1500);

}  // namespace pyboard::tuning
