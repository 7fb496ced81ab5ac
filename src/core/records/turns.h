// One turn, between a record's spelling and the protocol's.
#pragma once

#include "game/game.h"

namespace pyboard::records {

// Plays a turn in the protocol's spelling, and returns its moves as a record has them. The `full` form names
// every 5D board and first square.
std::vector<std::string> play_and_spell_moves(Game& game, std::string_view turn, bool full);
std::string play_and_spell(Game& game, std::string_view turn, bool full = false);
// The same for a search's line, which leaves the rolls open.
PYBOARD_EXPORT std::vector<std::string> spell_line(const Game& game, const std::vector<std::string>& turns);

// Plays one move as a record has it, in any of the signs that people use.
void play_written_move(Game& game, std::string_view word, bool may_roll);
// Plays a turn in either spelling, or throws and plays nothing. Gype's dice are rolled if need be.
void play_written_turn(Game& game, std::string_view turn);

struct FoundTurn {
  std::string move;  // in the protocol's spelling, with Gype's rolls
  int index = -1;    // among the known turns
};
// `turn` is in either spelling. With `keeps_roll`, one that gives no roll is any known turn of the same
// choice. It leaves `game` at the start of its turn.
FoundTurn find_turn(Game& game, std::string_view turn, const std::vector<std::string>& known,
                    bool keeps_roll);

}  // namespace pyboard::records
