// The mover's single moves, before any question of safety.
#pragma once

#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

template <class Wanted>
struct MoverView {
  static constexpr bool kCapturesOnly = false;
  static constexpr Bitboard wanted = kEverySquare;
  const Multiverse& multiverse;
  Wanted& wanted_at;

  bool has_line(Line line) const { return multiverse.has_line(line); }
  PYBOARD_INLINE Sight sight(Line line, Ply ply) const {
    const Board& board = multiverse.timeline(line).at(ply).board;
    const Colour us = colour_of(ply);
    return {multiverse.rules().geometry.area & ~board.occupied(), board[!us] & ~board[us]};
  }
};

struct EveryWay {
  const Multiverse& multiverse;

  template <class Reach>
  PYBOARD_INLINE void operator()(const Reach& reach) const {
    reach.into_the_past();
    if (multiverse.line_count() > 1) reach.other_timelines();
  }
};

// Calls `visit(move)` for each jump of `pieces` from a board, whether or not it is safe. It takes the
// directions that `ways(reach)` follows, and the squares that `wanted_at(line, ply)` gives just before the
// jumps to a board.
template <class Ways, class Wanted, class Visit>
PYBOARD_INLINE void for_each_jump(const Multiverse& multiverse, Line line, Ply ply, Bitboard pieces,
                                  Ways ways, Wanted wanted_at, Visit visit) {
  const Rules& rules = multiverse.rules();
  const Bitboard last_rank = rules.geometry.last_rank[colour_of(ply)];
  auto on_path = [&](const Path& path) PYBOARD_INLINE_LAMBDA {
    Move move{place_at(line, ply, path.from),
              place_at(path.line_at(path.steps), path.ply_at(path.steps), path.to)};
    if (path.trait == kBrawnCapture && has_bit(last_rank, path.to) && !has_bit(last_rank, path.from)) {
      for (const Piece choice : rules.promotions) visit(Move{move.from, move.to, choice});
    } else {
      visit(move);
    }
    return false;
  };
  const MoverView<Wanted> view{multiverse, wanted_at};
  ways(Reach(view, multiverse.timeline(line).existing(ply).board, pieces, line, ply, on_path));
}

// From the head of `line`, in every direction.
template <class Visit>
PYBOARD_INLINE void for_each_jump(const Multiverse& multiverse, Line line, Bitboard pieces, Visit visit) {
  const auto anywhere = [](Line /*line*/, Ply /*ply*/) { return kEverySquare; };
  for_each_jump(multiverse, line, multiverse.timeline(line).last_ply(), pieces, EveryWay{multiverse},
                anywhere, visit);
}

// Calls `visit(move)` for each move within the head of `line`, whether or not it is safe.
template <class Visit>
void for_each_piece_step(const Multiverse& multiverse, Line line, Visit visit) {
  const Timeline& timeline = multiverse.timeline(line);
  const Ply ply = timeline.last_ply();
  const MoveContext context{multiverse.rules().geometry, {}, multiverse.passers(line)};
  for_each_move<false>(timeline.head().board, multiverse.mover(), context, multiverse.rules().promotions,
                       [&](Square from, Square to, Piece promotion) {
                         visit(Move{place_at(line, ply, from), place_at(line, ply, to), promotion});
                       });
}

// Every move that can be played now, whether or not it is safe.
inline std::vector<Move> piece_moves(const Multiverse& multiverse) {
  std::vector<Move> moves;
  const auto keep = [&](const Move& move) { moves.push_back(move); };
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    if (!multiverse.is_playable(line)) continue;
    for_each_piece_step(multiverse, line, keep);
    for_each_jump(multiverse, line, multiverse.timeline(line).head().board[multiverse.mover()], keep);
  }
  return moves;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
