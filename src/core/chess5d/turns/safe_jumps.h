// Which jumps leave the mover's royals safe within the timelines that they touch.
#pragma once

#include "chess5d/rules/piece_moves.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// The pieces that may leave a board. `doomed` are the enemy pieces on it that would see a royal in its past.
PYBOARD_INLINE Bitboard leavers(const Snapshot& snapshot, Bitboard doomed, Colour us) {
  if (doomed != 0) return 0;
  const Board& board = snapshot.board;
  Bitboard royals = board.royals(us);
  const Bitboard others =
      snapshot.safety.evasions == kEverySquare ? board[us] & ~royals & ~snapshot.safety.pinned : 0;
  if (several_bits(royals)) {
    for (const Square royal : Squares{royals}) {
      if (board.without(royal).royal_is_attacked(us)) royals &= ~bit(royal);
    }
  }
  return others | royals;
}

PYBOARD_INLINE bool is_royal_on_arrival(const Move& move, const Board& source) {
  return has_bit(source[kRoyal], move.from.square) || is_royal(move.promotion);
}

// On the board that it makes. A hop must also take that board's doomed piece.
PYBOARD_INLINE bool lands_safely(const Move& move, bool royal, const Snapshot& target) {
  const Square to = move.to.square;
  return has_bit(target.safety.evasions, to) && !(royal && has_bit(target.attacked(), to));
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
