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
  // For a piece that lands on `target`, at `ply`, and so makes the next board of `line`. That may be a new
  // timeline.
  CheckSquares(const Multiverse& multiverse, const Snapshot& target, Line line, Ply ply) {
    add_board(target);
    if (multiverse.has_line(line)) add_past(multiverse, line, ply);
    add_other_timelines(multiverse, line, ply);
  }

  PYBOARD_INLINE void add_board(const Snapshot& target) {
    BoardChecks::add_board(target.board, target.mover, target.royal_lines());
  }
  void add_past(const Multiverse& multiverse, Line line, Ply ply);
  void add_other_timelines(const Multiverse& multiverse, Line line, Ply ply);

  PYBOARD_INLINE bool is_check(const Board& source, const Move& move) const {
    return has_bit(of(move.promotion == Piece::kNone ? source.piece_at(move.from.square) : move.promotion),
                   move.to.square);
  }

 private:
  void add_rays(const Rays& rays, int first_trait);
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
