// Which game a record is of: "chess5d", "gype" or "chess".
#pragma once

#include "records/tokens/game_text.h"
#include "records/tokens/headers.h"

namespace pyboard::records {

std::string_view guess_game(const GameText& text);
// From the headers alone. Empty where they do not tell.
std::string_view game_by_headers(const Headers& headers);
std::string_view guess_game_of_position(std::string_view start, std::string_view first_move);

bool is_orthodox_variant(std::string_view name);
bool is_blacks_mark(std::string_view mark);
// The notations of 2020 put ".." between the sides.
const Token* first_double_dot(const GameText& text);

}  // namespace pyboard::records
