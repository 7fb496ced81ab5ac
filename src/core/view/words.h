// What results and scores are called.
#pragma once

#include "game/game.h"

namespace pyboard::view {

// "none", "check", "checkmate", "stalemate", or the key of a race's winner.
PYBOARD_EXPORT std::string status_word(const Game& game, const Verdict& verdict);
// A point for each seat, as in "1-0" or "0-0-1-0". With no winner, it is a draw.
PYBOARD_EXPORT std::string result_text(int seats, Seat winner);

// With two seats, people expect the first seat's score rather than the mover's.
int score_sign(const Game& game);
// Such as "+0.25", "#-3" or "likely #4".
PYBOARD_EXPORT std::string score_text(int score, int mate, int sign = 1);

// A turn's [%eval] tag, from its score in the position before it. Readers of PGN take the tag for the
// position after the turn. They know only pawns and mates, so a mate that is only likely needs
// kLikelyMateWords too.
PYBOARD_EXPORT std::string eval_text(const Game& game, int score, int mate);
inline constexpr std::string_view kLikelyMateWords = "Likely mate, but not proved.";

}  // namespace pyboard::view
