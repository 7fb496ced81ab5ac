// How many jumps a TurnSpace would hold, found a board at a time without listing them.
#pragma once

#include "chess5d/turns/turn_space.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct JumpCounts {
  int all = 0;
  int rewinding = 0;  // as a first branch
  // The others that leave each axis, and the hops that land on it.
  SmallVector<int, 8> by_axis;
};

// The space needs no jumps of its own.
JumpCounts count_jumps(const Multiverse& multiverse, const TurnSpace& space);

}  // namespace pyboard::PYBOARD_PATH::chess5d
