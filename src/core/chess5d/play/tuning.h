// The numbers that shape the choice of 5D turns, fitted in matches.
#pragma once

namespace pyboard::tuning {

// Merits, as in chess/merits.h.
inline constexpr int kMeritOfBoardsBest = 10500;
inline constexpr int kMeritOfCheckAcross = 1600;
inline constexpr int kMeritOfSkip = 6300;
inline constexpr int kMeritOfOptionalStep = -6000;
inline constexpr int kMeritOfOptionalJump = -2000;
inline constexpr int kMeritOfHop = -800;
inline constexpr int kMeritOfBranch = -6600;
// Steps with this much are tried before any jump is listed.
inline constexpr int kMeritBeforeJumps = 5000;
// A capture that costs a timeline counts as one only if it wins this much.
inline constexpr int kGainWorthBranch = 650;

// The least depth at which a node that is not losing tries each kind of move.
inline constexpr int kOptionalBoardDepth = 3;
inline constexpr int kOptionalQuietDepth = 5;
inline constexpr int kQuietJumpDepth = 7;
inline constexpr int kQuietJumpDepthInCheck = 3;
inline constexpr int kInactiveBranchDepth = 5;

// With several boards, a node gives up after this many escapes that are not legal, or turns that lose.
inline constexpr int kMostFailedEscapes = 48;
inline constexpr int kMostLostTurns = 8;
inline constexpr int kMostLostTurnsPerPly = 16;
inline constexpr int kEnumeratedTurnsPerPly = 1;

}  // namespace pyboard::tuning
