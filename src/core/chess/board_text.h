// One board as text, shared by FEN and 5DFEN.
#pragma once

#include <optional>
#include <string>

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

struct SizedBoard {
  Board board;
  int width = 0, height = 0;
};

// Reads ranks from the top. The message of an error gives the cause alone.
SizedBoard parse_ranks(std::string_view text);
std::string ranks_text(const Board& board, const Geometry& geometry, bool with_unmoved_marks);

// Upper case for White, and '.' for an empty square.
char letter_at(const Board& board, Square square);
std::string square_letters(const Board& board);
std::string board_diagram(const Board& board, const Geometry& geometry);

std::optional<Piece> piece_of_letter(char letter);
std::string_view name_of(Piece piece);

}  // namespace pyboard::PYBOARD_PATH::chess
