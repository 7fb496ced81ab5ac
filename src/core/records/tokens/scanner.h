// Finds where a game begins and ends among prose and other games.
#pragma once

#include "records/tokens/game_text.h"

namespace pyboard::records {

// Fills in `game`, and returns where the next one may start. `kind` names the game, or is empty.
std::size_t scan_game(const Cursor& start, std::string_view kind, GameText& game);

}  // namespace pyboard::records
