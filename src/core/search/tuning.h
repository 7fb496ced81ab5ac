// The numbers that shape alpha-beta, fitted in 5D matches. Scores are in centipawns.
#pragma once

#include "base/tunable.h"

namespace pyboard::tuning {

// Aspiration: the first window of the root's best turn, around its last score.
PYBOARD_TUNABLE(kAspirationDepth, 5, 1, 10);
PYBOARD_TUNABLE(kAspirationMargin, 48, 5, 120);

// Reverse futility pruning: a node that is this far above beta for each ply of depth is not searched.
PYBOARD_TUNABLE(kReverseFutilityDepth, 6, 0, 12);
PYBOARD_TUNABLE(kReverseFutilityMargin, 111, 0, 400);
PYBOARD_TUNABLE(kReverseFutilityMarginIfWide, 108, 0, 400);
PYBOARD_TUNABLE(kReverseFutilityImproving, 15, 0, 200);

// Scores beyond this teach the correction history nothing.
inline constexpr int kMostCorrectedScore = 2000;

// Internal iterative reduction: a node this deep that the table does not know loses a ply.
PYBOARD_TUNABLE(kInternalReductionDepth, 6, 2, 12);

// Futility pruning: a node that is this far below alpha tries only forcing turns.
PYBOARD_TUNABLE(kFutilityDepth, 5, 0, 8);
PYBOARD_TUNABLE(kFutilityMargin, 72, 0, 300);
PYBOARD_TUNABLE(kFutilityMarginPerPly, 77, 0, 300);

// Late move pruning: so does one that has tried this many quiet turns. The growth is in eighths, of the
// depth's square and for each further board.
PYBOARD_TUNABLE(kLateMoveCount, 3, 1, 12);
PYBOARD_TUNABLE(kLateMoveCountByDepth, 5, 0, 16);
PYBOARD_TUNABLE(kLateMoveCountByBoard, 2, 0, 8);

// Pruning by static exchange: a node that is not losing tries moves that give material away only from this
// depth.
PYBOARD_TUNABLE(kExchangePruningDepth, 3, 1, 10);

// Late move reductions, in parts of a ply.
inline constexpr int kPartsOfPly = 1024;
PYBOARD_TUNABLE(kReducedFromRank, 2, 1, 6);
PYBOARD_TUNABLE(kReduction, 720, 0, 2000);
PYBOARD_TUNABLE(kReductionByLateness, 280, 0, 800);
PYBOARD_TUNABLE(kReductionIfCutExpected, 401, 0, 1500);
PYBOARD_TUNABLE(kReductionIfNotImproving, 378, 0, 1500);
PYBOARD_TUNABLE(kReliefIfPrincipal, 416, 0, 2000);
PYBOARD_TUNABLE(kReliefIfTactical, 1585, 0, 3000);
PYBOARD_TUNABLE(kReliefIfCheck, 1268, 0, 3000);
PYBOARD_TUNABLE(kReliefIfSacrificialCheck, 868, 0, 3000);
PYBOARD_TUNABLE(kReliefByBoard, 214, 0, 600);
PYBOARD_TUNABLE(kReliefByHistory, 1249, 0, 3000);
// Boards beyond these give no more relief.
inline constexpr int kMostRelievedBoards = 4;
// A turn at the root keeps this much depth, so that the replies to it are seen.
PYBOARD_TUNABLE(kLeastRootDepth, 3, 1, 6);
// A turn that does well with at least this reduction is tried with half of it, before it gets the full depth.
PYBOARD_TUNABLE(kHalvedReduction, 2, 2, 8);

// The most that a static score adds to a move's history, or takes from it.
PYBOARD_TUNABLE(kMostNudge, 195, 0, 1000);

// A check is extended up to this many times the root's depth.
PYBOARD_TUNABLE(kCheckExtensionReach, 2, 0, 4);

// Quiescence search. Delta pruning ends it where the score is this far below alpha.
PYBOARD_TUNABLE(kQuiescencePlies, 6, 1, 10);
PYBOARD_TUNABLE(kQuiescenceTurns, 3, 1, 8);
PYBOARD_TUNABLE(kDeltaPruningMargin, 252, 0, 1000);

// The root picks turns as a node this much deeper would, and takes this many that are not forcing.
PYBOARD_TUNABLE(kRootExtraDepth, 3, 0, 8);
PYBOARD_TUNABLE(kRootTurns, 56, 5, 120);
PYBOARD_TUNABLE(kRootTurnsByDepth, 30, 0, 80);

// The mate solver's effort for each 64 of the search's. It grows with the lead, from the least to a full lead
// beyond that.
PYBOARD_TUNABLE(kSolverShare, 2, 0, 32);
PYBOARD_TUNABLE(kSolverShareAhead, 28, 0, 128);
PYBOARD_TUNABLE(kSolverShareMating, 256, 16, 512);
PYBOARD_TUNABLE(kLeastLead, 209, 0, 800);
PYBOARD_TUNABLE(kFullLead, 420, 100, 1500);
// Its early effort goes to short mates alone, and later this many parts of 64 do. Of the rest, the search's
// own turn gets so many where that seems to mate.
PYBOARD_TUNABLE(kEarlySolverEffort, 12000, 0, 40000);
PYBOARD_TUNABLE(kLateShortShare, 20, 0, 64);
PYBOARD_TUNABLE(kLeadShare, 32, 0, 64);
// A wide search of this many nodes makes up the early effort at once.
PYBOARD_TUNABLE(kFullLookFromNodes, 48000, 0, 200000);
// The longest mates that it looks for, until the search sees a longer one.
PYBOARD_TUNABLE(kShortMateTurns, 3, 1, 4);
PYBOARD_TUNABLE(kRoutineMateTurns, 5, 2, 8);
// The same for the opponent's mates, after each turn that would be best. That share grows with the opponent's
// lead.
PYBOARD_TUNABLE(kGuardShare, 1, 0, 16);
PYBOARD_TUNABLE(kGuardShareBehind, 10, 0, 64);
PYBOARD_TUNABLE(kGuardMateTurns, 3, 1, 6);

// Threads divide the turns of a node that is at least this deep.
PYBOARD_TUNABLE(kSharedDepth, 2, 1, 8);

// On a clock: the turns that a game is taken to have left, and how many shares of the time one turn may take.
PYBOARD_TUNABLE(kTurnsLeft, 20, 5, 50);
PYBOARD_TUNABLE(kMostShares, 4, 1, 8);
// In percent of a turn's share: with a best turn that has stood for several depths, and what doubt adds.
PYBOARD_TUNABLE(kTimeWhenSure, 70, 20, 140);
PYBOARD_TUNABLE(kTimeForNewBest, 60, 0, 200);
PYBOARD_TUNABLE(kTimeForFallingScore, 60, 0, 200);

// With dice, a move loses a ply for each thousand of these: for each thousandth by which the logarithm of its
// odds falls short, for each doubling of its rank, and for not being the first.
PYBOARD_TUNABLE(kChanceGapWeight, 5, 0, 30);
PYBOARD_TUNABLE(kChanceRankWeight, 400, 0, 1200);
PYBOARD_TUNABLE(kChanceBase, 900, 0, 1500);
// A move at the root loses this many plies less.
PYBOARD_TUNABLE(kChanceRootLeniency, 2, 0, 4);

}  // namespace pyboard::tuning
