// Where a piece would give check from: on its board, through time or across timelines.
//
// It takes the other boards to stay as they are, and follows a ray for at most seven boards. So it is for
// choosing what to try first, and never for a verdict.
#pragma once

#include "chess/board_checks.h"
#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class CheckSquares : public BoardChecks {
 public:
  CheckSquares() = default;
  // For a piece that lands on `board`, at `ply`, and so makes the next board of `line`. That may be a new
  // timeline.
  CheckSquares(const Multiverse& multiverse, const Board& board, Line line, Ply ply) {
    add_board(board, colour_of(ply));
    if (multiverse.has_line(line)) add_past(multiverse, line, ply);
    add_other_timelines(multiverse, line, ply);
  }

  void add_past(const Multiverse& multiverse, Line line, Ply ply);
  void add_other_timelines(const Multiverse& multiverse, Line line, Ply ply);

  bool is_check(const Board& source, const Move& move) const {
    const unsigned traits =
        move.promotion == Piece::kNone ? source.traits_at(move.from.square) : traits_of(move.promotion);
    return has_bit(of(traits), move.to.square);
  }

 private:
  void add_slides(const Multiverse& multiverse, Line line, Ply ply, int line_step, int turn_step);
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
