// Material, mobility and pawns on their way: enough for a sensible game of orthodox chess.
#pragma once

#include "chess/exchange.h"
#include "chess/orthodox/position.h"

namespace pyboard::PYBOARD_PATH::chess {

inline constexpr PieceValues kOrthodoxValues = {
    {0, 100, 0, 320, 330, 450, 0, 0, 0, 1000, 0, PieceValues::kRoyalValue, 0}};

inline int standing_of(const Board& board, Colour colour) {
  int score = 0;
  for (const Square square : Squares{board[colour] & ~board[kRoyal]}) {
    const Piece piece = board.piece_at(square);
    const int rank = colour == kWhite ? rank_of(square) : 7 - rank_of(square);
    score += kOrthodoxValues[piece] +
             (piece == Piece::kPawn ? rank * rank : 3 * count_bits(piece_attacks(board, square)));
  }
  return score;
}

// For the mover, in centipawns.
inline int score_of(const Orthodox& position) {
  return standing_of(position.board, position.mover) - standing_of(position.board, !position.mover);
}

}  // namespace pyboard::PYBOARD_PATH::chess
