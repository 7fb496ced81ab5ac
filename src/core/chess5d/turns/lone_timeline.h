// The quickest count, for how every game starts: one timeline, with the two sides far apart.
#pragma once

#include "chess5d/turns/safe_jumps.h"
#include "chess5d/turns/turn_space.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Counts the replies to the steps of one position. They all have one past, and most leave the same pieces
// free to jump into it.
class LoneTimelineReplies {
 public:
  // Nothing unless it is plain that no branch lets a threat cross between the two timelines. Requires one
  // timeline, and that the opponent has no threat yet.
  PYBOARD_INLINE std::optional<int> count(const Multiverse& multiverse) {
    const Line line = multiverse.lowest_line();
    const Timeline& timeline = multiverse.timeline(line);
    const Snapshot& head = timeline.head();
    const Bitboard doomed = time_attackers(timeline);
    const Bitboard jumpers = leavers(head, doomed, head.mover);
    if (!known_ || jumpers != jumpers_) count_jumps(multiverse, jumpers);
    if (!is_plain_ || lookout_.suspects(head.board, !head.mover) != 0) return std::nullopt;
    MoveCounter steps{length(multiverse.rules().promotions)};
    generate_moves<true>(head.board, head.mover,
                         {multiverse.rules().geometry, head.safety, multiverse.passers(line), doomed}, steps);
    return steps.moves + jumps_;
  }

 private:
  void count_jumps(const Multiverse& multiverse, Bitboard jumpers) {
    const Line line = multiverse.lowest_line();
    const Timeline& timeline = multiverse.timeline(line);
    const Board& board = timeline.head().board;
    const Colour us = multiverse.mover();
    known_ = true;
    jumpers_ = jumpers;
    jumps_ = 0;
    // A step opens no timeline. So the royals that matter are where they have been, or where a jump puts
    // them.
    Bitboard royals = board.royals(us) | timeline.trail(!us);
    Board hunters;
    const Snapshot* target = nullptr;
    const auto landings = [&](Line /*line*/, Ply ply) {
      target = &timeline.existing(ply);
      royals |= target->board.royals(us);
      hunters.overlay(target->board, target->board[!us]);
      return kEverySquare;
    };
    for_each_jump(
        multiverse, line, timeline.last_ply(), jumpers, [](const auto& reach) { reach.into_the_past(); },
        landings,
        [&](const Move& move) {
          const bool royal = is_royal_on_arrival(move, board);
          if (!lands_safely(move, royal, *target)) return;
          ++jumps_;
          royals |= royal ? bit(move.to.square) : 0;
        });
    lookout_ = Lookout(royals, 1);
    is_plain_ = !multiverse.rules().promotes_to_royal && lookout_.suspects(hunters, !us) == 0;
  }

  // Of the last position that was looked at closely.
  Lookout lookout_;
  Bitboard jumpers_ = 0;
  int jumps_ = 0;
  bool known_ = false, is_plain_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
