// The 5D part of a board's view.
#pragma once

#include "chess5d/game.h"
#include "view/json_out.h"

namespace pyboard::view {

void add_multiverse(const Chess5d& game, JsonOut& view);

// Its two spots, each [timeline, ply, square].
JsonOut ends_of(const Move5d& move, int colour);

}  // namespace pyboard::view
