// What seats, results, scores and refusals are called.
#pragma once

#include "game/game.h"

namespace pyboard::view {

// "white", "black", or a Gype seat's letter.
std::string seat_key(const Game& game, Seat seat);
// "none", "check", "checkmate", "stalemate", or the key of a race's winner.
PYBOARD_EXPORT std::string status_word(const Game& game, const Verdict& verdict);
// A point for each seat, as in "1-0" or "0-0-1-0". With no winner, it is a draw.
PYBOARD_EXPORT std::string result_text(int seats, Seat winner);

// With two seats, people expect the first seat's score rather than the mover's.
PYBOARD_EXPORT int score_sign(const Game& game);
PYBOARD_EXPORT std::string score_text(int score, int mate);
// The value of a turn's [%eval] tag, from its score in the position before it. Readers of PGN take the tag
// for the position after the turn.
PYBOARD_EXPORT std::string eval_text(const Game& game, int score, int mate);
// The NAG that a turn earns by the chance that it loses, or 0.
PYBOARD_EXPORT int nag_for(double loss, bool missed_mate);

// Why `push` would refuse the word; empty when it would not.
PYBOARD_EXPORT std::string why_not(const Game& game, std::string_view word);
// A message without the quoted input with which it may begin.
std::string bare_cause(const Error& error);

// A move, or the moves of a turn, as a record has them, but with no mark for check and no rolls.
PYBOARD_EXPORT std::string san_of(const Game& game, std::string_view moves, bool full);
// One move in a record's spelling.
void push_san(Game& game, std::string_view san);

}  // namespace pyboard::view
