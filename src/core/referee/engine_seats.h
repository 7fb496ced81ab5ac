// What the engine decides for a seat, beyond its ordinary turns.
#pragma once

#include "game/game.h"

namespace pyboard::referee {

// For a Gype seat that has left. It races on, so that it blocks no one's goal, but it never finishes.
std::string stand_ins_turn(const Game& game);

// Whether the seat expects clearly less than a draw among so many would give it.
bool would_take_draw(const Game& game, Seat seat, int sharing);

}  // namespace pyboard::referee
