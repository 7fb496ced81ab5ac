// The end of a race between two seats, solved as backgammon's two-sided bearoff tables are. Each seat has
// seven dice in, and its last in the far half, where the two have passed each other.
#pragma once

#include "gype/rules/position.h"
#include "search/expectimax/shares.h"

namespace pyboard::PYBOARD_PATH::gype {

PYBOARD_INLINE bool is_down_to_last_dice(const Position& position) {
  const auto is_nearly_in = [&](Side side) {
    const Cells racers = position.racers(side);
    return racers.count() == 1 && position.dice(side).count() == 8 && progress(side, racers.lowest()) >= 5;
  };
  return position.rules().seats == 2 && is_nearly_in(kSouth) && is_nearly_in(kNorth) &&
         rank_of(position.racers(kSouth).lowest()) > rank_of(position.racers(kNorth).lowest()) + 1;
}

// Requires such a position.
search::Shares last_dice_shares(const Position& position);

}  // namespace pyboard::PYBOARD_PATH::gype
