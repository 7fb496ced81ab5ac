// Which captures to try first, in both kinds of chess.
#pragma once

#include "chess/board.h"

namespace pyboard::PYBOARD_PATH::chess {

inline constexpr std::array<int, kPieceKinds> kRoughValues = {0,   100, 120,  320, 330, 450, 250,
                                                              150, 800, 1000, 0,   0,   300};
constexpr int rough_value(Piece piece) { return kRoughValues[static_cast<std::size_t>(piece)]; }

// Positive for a promotion, and for a capture that does not plainly lose the capturer.
PYBOARD_INLINE int likely_gain(const Board& source, Square from, const Board& target, Square to,
                               Piece promotion) {
  const Colour them = !source.colour_at(from);
  if (!has_bit(target[them], to)) return promotion == Piece::kNone ? 0 : rough_value(promotion);
  const int prize = rough_value(target.piece_at(to));
  const int stake = rough_value(source.piece_at(from));
  const bool loses = stake > prize + 50 && (target.attackers(to, target.occupied()) & target[them]) != 0;
  return loses ? 0 : 16 * prize + 1000 - stake + rough_value(promotion) + 1;
}

}  // namespace pyboard::PYBOARD_PATH::chess
