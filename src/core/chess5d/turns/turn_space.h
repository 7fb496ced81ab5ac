// Everything that a turn can be made of, worked out once for a position.
//
// A turn fills *slots* with new boards: one slot after each playable board (an *axis*), then one for each
// timeline that it may open. The moves kept here are safe within their own timelines. What is left to settle
// is the present, and threats that cross timelines.
#pragma once

#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// The axes come first, so an axis and its slot have the same number.
using Slot = Index<struct SlotKind>;
inline constexpr Slot kNoSlot(-1);

struct Axis {
  Line line;
  Ply ply;
  int wakes_at;  // how many branches make its timeline active
  Bitboard doomed, passers;
  int first_jump, end_jump;
};

struct Jump {
  Move move;
  Slot::As<std::int16_t> source;  // an axis
  Slot::As<std::int16_t> head;    // the axis that it lands on, or kNoSlot for a board of the past
  bool may_hop;                   // may land there without branching; every jump may branch
  bool royal;                     // on arrival
};

// The turns with `fewest` to `most` branches, which all have the same present to deal with.
struct Span {
  int fewest, most;
  Ply present;
  bool already_passed;  // the present has the opponent's colour whatever is played

  bool requires_move(const Axis& axis) const {
    return !already_passed && axis.ply == present && axis.wakes_at <= fewest;
  }
};

class TurnSpace {
 public:
  // Without jumps, the space holds just the turns that have none, and is much cheaper to build.
  void build(const Multiverse& multiverse, bool mid_turn, bool with_jumps = true);

  // The royals are already lost, whatever is played.
  bool hopeless() const { return hopeless_; }
  // No threat can cross timelines, whatever is played.
  bool quiet() const { return quiet_; }
  // Every turn is one move, and no move can leave the present where it is.
  bool single() const { return single_; }

  const Lookout& lookout() const { return lookout_; }
  std::span<const Axis> axes() const { return axes_; }
  std::span<const Jump> jumps() const { return jumps_; }
  std::span<const Jump> jumps_from(const Axis& axis) const {
    return {jumps_.begin() + axis.first_jump, jumps_.begin() + axis.end_jump};
  }
  int most_branches() const { return most_branches_; }
  void find_spans(const Multiverse& multiverse, std::vector<Span>& spans) const;

  // Whether a jump, as the turn's branch number `index` from 0, takes the present back and frees every axis.
  bool rewinds(const Span& span, const Move& jump, int index) const {
    return index < active_branches_ && !span.already_passed && ply_of(jump.to.turn, mover_) < span.present;
  }
  int active_branches() const { return active_branches_; }

  Line line_of_branch(int index) const {
    return mover_ == kWhite ? highest_ + 1 + index : lowest_ - 1 - index;
  }
  Slot slot_of_branch(int index) const { return Slot(length(axes_) + index); }
  // The slot that a board of the opponent's colour fills, or kNoSlot for one that was there before the turn.
  Slot slot_of(Line line, Ply ply) const {
    if (line > highest_) return slot_of_branch(line - highest_ - 1);
    if (line < lowest_) return slot_of_branch(lowest_ - 1 - line);
    const Slot axis = axis_by_line_[line - lowest_];
    return axis != kNoSlot && axes_[axis].ply + 1 == ply ? axis : kNoSlot;
  }

  // The safe moves within an axis's board, counted or passed to `visit(move)`.
  PYBOARD_INLINE int count_steps(const Multiverse& multiverse, const Axis& axis) const {
    const Snapshot& snapshot = multiverse.timeline(axis.line).existing(axis.ply);
    MoveCounter counter{length(multiverse.rules().promotions)};
    if (multiverse.rules().promotes_to_royal) [[unlikely]] {
      for_each_step(multiverse, axis, [&](const Move& /*move*/) { ++counter.moves; });
      return counter.moves;
    }
    generate_moves<true>(snapshot.board, mover_, context(multiverse, axis, snapshot), counter);
    return counter.moves;
  }

  template <class Visit>
  void for_each_step(const Multiverse& multiverse, const Axis& axis, Visit visit) const {
    const Snapshot& snapshot = multiverse.timeline(axis.line).existing(axis.ply);
    for_each_move<true>(
        snapshot.board, mover_, context(multiverse, axis, snapshot), multiverse.rules().promotions,
        [&](Square from, Square to, Piece promotion) PYBOARD_INLINE_LAMBDA {
          if (promotion != Piece::kNone && is_royal(promotion) &&
              snapshot.board.after(from, to, promotion).royal_is_attacked(mover_)) {
            return;
          }
          visit(Move{place_at(axis.line, axis.ply, from), place_at(axis.line, axis.ply, to), promotion});
        });
  }

  // At least every square where a royal could stand after a move within this board.
  Bitboard royal_range(const Board& board) const;

 private:
  class JumpLister;

  static MoveContext context(const Multiverse& multiverse, const Axis& axis, const Snapshot& snapshot) {
    return {multiverse.rules().geometry, snapshot.safety, axis.passers, axis.doomed};
  }
  void find_axes(const Multiverse& multiverse);

  SmallVector<Axis, 4> axes_;
  SmallVector<Jump, 16> jumps_;
  SmallVector<Slot, 8> axis_by_line_;
  Lookout lookout_;
  Bitboard crowning_squares_ = 0;  // where a pawn may become a royal
  Colour mover_ = kWhite;
  Line lowest_{0}, highest_{0};
  int most_branches_ = 0, active_branches_ = 0;
  bool hopeless_ = false, quiet_ = false, single_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
