// One turn, between a record's spelling and the protocol's.
#pragma once

#include "game/game.h"

namespace pyboard::records {

// Plays a turn in the protocol's spelling, and returns it as a record has it. The `full` form names every 5D
// board and first square.
PYBOARD_EXPORT std::string play_and_spell(Game& game, std::string_view turn, bool full = false);

// Plays a turn in either spelling, and returns it in the protocol's. Gype's dice are rolled if need be.
PYBOARD_EXPORT std::string play_written_turn(Game& game, std::string_view turn);

// Plays one move as a record has it, and returns it in the protocol's spelling.
std::string play_written_move(Game& game, std::string_view word);

PYBOARD_EXPORT void undo_turn(Game& game);

}  // namespace pyboard::records
