// The forms of a game that are not PGN, translated to its tokens. Each throws a Finding.
#pragma once

#include "base/json.h"
#include "records/tokens/game_text.h"

namespace pyboard::records {

// What follows `position` in the protocol, with or without that word. `kind` names the game, or is empty.
GameText import_position(std::string_view line, std::uint32_t at, std::string_view kind);
// A line with an orthodox FEN or EPD, or a Gype position. Whatever else it says becomes the game's comment.
GameText import_fen(const Token& line);

// The values that are a game each: `json` itself, or the items of a list of them.
std::vector<Json> games_in(Json json);
// Whether it is for `record_in`, and needs no translating.
bool is_own_game(const Json& json);
// Our own board, the moves of 5d-chess-js, or a variant of the Steam game's mod.
GameText import_json(const Json& json);

}  // namespace pyboard::records
