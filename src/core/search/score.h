// The range of the scores of alpha-beta.
#pragma once

#include "base/limits.h"

namespace pyboard {

inline constexpr int kMaxPly = kMaxDepth + 32;

// Scores beyond kProven are mates, nearer to kMate the sooner they come.
inline constexpr int kMate = 32000;
inline constexpr int kProven = kMate - 2 * kMaxDepth - 2 * kMaxPly;
inline constexpr int kMostUnproven = 30000;

}  // namespace pyboard
