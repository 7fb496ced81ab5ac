// Where a piece would give check from: on its board, through time or across timelines.
//
// It takes the other boards to stay as they are, and follows a ray for at most seven boards. So it is for
// choosing what to try first, and never for a verdict.
#pragma once

#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class CheckSquares {
 public:
  CheckSquares() = default;
  // For a piece that lands on `board`, at `ply`, and so makes the next board of `line`. That may be a new
  // timeline.
  CheckSquares(const Multiverse& multiverse, const Board& board, Line line, Ply ply) {
    add_board(board, colour_of(ply));
    if (multiverse.has_line(line)) add_past(multiverse, line, ply);
    add_other_timelines(multiverse, line, ply);
  }

  void add_board(const Board& board, Colour us);
  void add_past(const Multiverse& multiverse, Line line, Ply ply);
  void add_other_timelines(const Multiverse& multiverse, Line line, Ply ply);

  // For a piece with these traits.
  PYBOARD_INLINE Bitboard of(unsigned traits) const {
    Bitboard squares = 0;
    for (const int index : Bits{traits >> kOneAxis}) squares |= by_trait_[index];
    return squares;
  }
  // The pieces that uncover a check on their own board when they leave their line.
  Bitboard uncoverers() const { return uncoverers_; }

  bool is_check(const Board& source, const Move& move) const {
    const unsigned traits =
        move.promotion == Piece::kNone ? source.traits_at(move.from.square) : traits_of(move.promotion);
    return has_bit(of(traits), move.to.square);
  }

 private:
  Bitboard& squares(int trait) { return by_trait_[trait - kOneAxis]; }
  void add_slides(const Multiverse& multiverse, Line line, Ply ply, int line_step, int turn_step);

  std::array<Bitboard, kPlaneCount - kOneAxis> by_trait_{};
  Bitboard uncoverers_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
