// What puts a move early in the search's order, on the scale of MoveHistory. Fitted in 5D matches.
#pragma once

namespace pyboard::merit {

inline constexpr int kCheck = 7400;
inline constexpr int kSacrificialCheck = 5400;
inline constexpr int kWinningCapture = 14000;
inline constexpr int kEvenCapture = 10000;
inline constexpr int kLosingCapture = -3000;
inline constexpr int kLosingMove = -5000;
inline constexpr int kRescue = 3000;
inline constexpr int kRoyalStep = -2800;
inline constexpr int kSidestep = 2000;

// For each hundredth of a pawn.
inline constexpr int kByGain = 6;
inline constexpr int kByLoss = 4;
inline constexpr int kByRescued = 5;

// An exchange that wins or loses no more than this is even.
inline constexpr int kEvenWithin = 30;

// What a refutation adds to its move's history.
inline constexpr int kBonusPerPly = 270;
inline constexpr int kMostBonus = 1200;

}  // namespace pyboard::merit
