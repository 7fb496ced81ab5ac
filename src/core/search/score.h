// The range of the scores of alpha-beta.
#pragma once

#include "base/limits.h"

namespace pyboard {

inline constexpr int kMaxPly = kMaxDepth + 32;

// Scores beyond kProven are mates, nearer to kMate the sooner they come.
inline constexpr int kMate = 32000;
inline constexpr int kProven = kMate - 2 * kMaxDepth - 2 * kMaxPly;
// Scores beyond kDecisive are mates against every defence that was tried, where there were too many to try.
inline constexpr int kLikelyMate = 30000;
inline constexpr int kDecisive = kLikelyMate - 2 * kMaxPly;
inline constexpr int kMostStatic = 25000;

// A loss in which not every defence was tried.
constexpr int short_of_mate(int lost) { return lost + kMate - kLikelyMate; }

// The mover's turns to a mate that the score makes likely, negative if the mover is mated, or 0 for none.
constexpr int likely_mate_in(int score) {
  const int plies = kLikelyMate - (score < 0 ? -score : score);
  if (plies < 0 || plies >= kLikelyMate - kDecisive) return 0;
  return score > 0 ? (plies > 0 ? (plies + 1) / 2 : 1) : -(plies > 1 ? plies / 2 : 1);
}

}  // namespace pyboard
