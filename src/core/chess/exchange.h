// What a run of captures on one square comes to.
#pragma once

#include <algorithm>
#include <climits>

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

// In hundredths of a pawn, by Piece.
struct PieceValues {
  static constexpr int kRoyalValue = 10'000;
  std::array<int, kPieceKinds> values;
  constexpr int operator[](Piece piece) const { return values[static_cast<std::size_t>(piece)]; }
};

// What `us` loses, at least 0, when a piece worth `stake` has landed on `to` and both sides capture there for
// as long as it pays. `occupied` lacks the square that the piece came from.
inline int exchange_loss(const Board& board, Colour us, Square to, int stake, Bitboard occupied,
                         const PieceValues& values) {
  const Bitboard attackers = board.attackers(to, occupied) & occupied & board[!us];
  if (attackers == 0) return 0;
  Square cheapest = lowest_square(attackers);
  int price = INT_MAX;
  for (const Square square : Squares{attackers}) {
    if (const int value = values[board.piece_at(square)]; value < price) {
      price = value;
      cheapest = square;
    }
  }
  return std::max(0, stake - exchange_loss(board, !us, to, price, occupied & ~bit(cheapest), values));
}

}  // namespace pyboard::PYBOARD_PATH::chess
