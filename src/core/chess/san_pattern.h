// What a move in algebraic notation states, before it is matched with a position. Orthodox SAN is the part of
// 5DPGN's notation that names no board.
#pragma once

#include <optional>
#include <string>

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

struct BoardPattern {
  bool given = false;
  bool relative = false;  // the numbers are distances from the source
  bool negative_line = false;
  std::optional<int> line_magnitude, turn;
};

struct SanPattern {
  BoardPattern source, target;
  Piece piece = Piece::kNone, promotion = Piece::kNone;
  std::optional<int> file, rank;
  Square to{0};
  int castling_step = 0;  // 2 for O-O and -2 for O-O-O
  int jump_marks = 0;     // how many '>'
  bool capture_mark = false;

  // Whether the piece and the squares agree. `from` is a square of `board`.
  bool fits(const Board& board, Square from, Square target_square) const {
    if (castling_step != 0)
      return board.piece_at(from) == Piece::kKing && target_square - from == castling_step;
    return target_square == to && file.value_or(file_of(from)) == file_of(from) &&
           rank.value_or(rank_of(from)) == rank_of(from) &&
           (piece == Piece::kNone || board.piece_at(from) == piece);
  }
};

SanPattern parse_san_pattern(std::string_view text);

// A move within a board. `rivals` are the other pieces of its kind that could go to the same square.
std::string step_san(const Board& board, Square from, Square to, Piece promotion, Bitboard rivals);

}  // namespace pyboard::PYBOARD_PATH::chess
