// The numbers that shape alpha-beta, fitted in 5D matches. Scores are in centipawns.
#pragma once

namespace pyboard::tuning {

// The first window of the root's best turn, around its last score.
inline constexpr int kAspirationDepth = 4;
inline constexpr int kAspirationMargin = 30;

// A node that is this far above beta for each ply of depth is not searched.
inline constexpr int kSafeLeadDepth = 5;
inline constexpr int kSafeLead = 120;
inline constexpr int kSafeLeadImproving = 40;

// A node this deep that the table does not know loses a ply.
inline constexpr int kUnknownNodeDepth = 4;

// A node that is this far below alpha tries only forcing turns.
inline constexpr int kFutileDepth = 3;
inline constexpr int kFutileGap = 60;
inline constexpr int kFutileGapPerPly = 80;

// So does one that has tried this many quiet turns. The growth is in eighths, of the depth's square and for
// each further board.
inline constexpr int kQuietTurns = 3;
inline constexpr int kQuietTurnsByDepth = 4;
inline constexpr int kQuietTurnsByBoard = 1;

// A node that is not losing tries moves that give material away only from this depth.
inline constexpr int kLosingMoveDepth = 4;

// Reductions of late turns, in parts of a ply.
inline constexpr int kPartsOfPly = 1024;
inline constexpr int kReducedFromRank = 2;
inline constexpr int kReduction = 760;
inline constexpr int kReductionByLateness = 220;
inline constexpr int kReductionIfCutExpected = 350;
inline constexpr int kReductionIfNotImproving = 300;
inline constexpr int kReliefIfPrincipal = 400;
inline constexpr int kReliefIfTactical = 1470;
inline constexpr int kReliefIfCheck = 1500;
inline constexpr int kReliefIfSacrificialCheck = 950;
inline constexpr int kReliefByHistory = 1100;

// The most that a static score adds to a move's history, or takes from it.
inline constexpr int kMostNudge = 300;

// A check is extended up to this many times the root's depth.
inline constexpr int kExtensionReach = 2;

// Beyond the horizon.
inline constexpr int kHorizonPlies = 6;
inline constexpr int kHorizonPliesInWideCheck = 1;
inline constexpr int kHorizonTurns = 3;
inline constexpr int kHorizonGap = 200;

// The root picks turns as a node this much deeper would, and takes this many that are not forcing.
inline constexpr int kRootExtraDepth = 3;
inline constexpr int kRootTurns = 45;
inline constexpr int kRootTurnsByDepth = 16;

// The mate solver's work for each 64 units of the search's.
inline constexpr int kSolverShare = 5;
inline constexpr int kSolverShareAhead = 48;
inline constexpr int kSolverShareMating = 256;
inline constexpr int kFarAhead = 500;

// On a clock: the turns that a game is taken to have left, and how many shares of the time one turn may take.
inline constexpr int kTurnsLeft = 20;
inline constexpr int kMostShares = 4;
// In percent of a turn's share: with a best turn that has stood for several depths, and what doubt adds.
inline constexpr int kTimeWhenSure = 70;
inline constexpr int kTimeForNewBest = 60;
inline constexpr int kTimeForFallingScore = 60;

// With dice, a move loses a ply for each thousand of these: for each thousandth by which the logarithm of its
// odds falls short, for each doubling of its rank, and for not being the first.
inline constexpr int kChanceGapWeight = 10;
inline constexpr int kChanceRankWeight = 400;
inline constexpr int kChanceBase = 0;
inline constexpr int kChanceRootLeniency = 0;

}  // namespace pyboard::tuning
