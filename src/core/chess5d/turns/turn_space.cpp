#include "chess5d/turns/turn_space.h"

#include "chess5d/turns/safe_jumps.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Bitboard TurnSpace::royal_range(const Board& board) const {
  const Bitboard royals = board.royals(mover_);
  const Bitboard kings = royals & board[kKingStep];
  const Bitboard castling_room = sideways(kings & board[kUnmoved]) & ~board.occupied();
  Bitboard range =
      royals | crowning_squares_ | (neighbours(kings) & ~board[mover_]) | sideways(castling_room);
  for (const Square queen : Squares{royals & ~kings}) range |= piece_attacks(board, queen) & ~board[mover_];
  return range;
}

PYBOARD_INLINE void TurnSpace::find_axes(const Multiverse& multiverse) {
  axes_.clear();
  axis_by_line_.clear();
  const int ours = multiverse.timelines_made(mover_);
  for (Line line = lowest_; line <= highest_; ++line) {
    const bool playable = multiverse.is_playable(line);
    axis_by_line_.push_back(playable ? Slot(length(axes_)) : kNoSlot);
    if (!playable) continue;
    int wakes_at = 0;
    if (!multiverse.is_active(line)) {
      const bool made_by_mover = (line >= 0) == (mover_ == kWhite);
      wakes_at = made_by_mover ? INT_MAX : multiverse.ordinal(line) - ours - 1;
    }
    axes_.push_back({line, multiverse.timeline(line).last_ply(), wakes_at, time_attackers(multiverse, line),
                     multiverse.passers(line), 0, 0});
  }
  active_branches_ = std::max(0, multiverse.timelines_made(!mover_) + 1 - ours);
}

void TurnSpace::build(const Multiverse& multiverse, bool mid_turn, bool with_jumps) {
  const Colour us = mover_ = multiverse.mover();
  lowest_ = multiverse.lowest_line();
  highest_ = multiverse.highest_line();
  // A legal turn leaves no threat, and the reply adds only boards that such a threat cannot use.
  hopeless_ = (mid_turn || multiverse.turns_played() < 2) && has_threat(multiverse);
  crowning_squares_ = multiverse.rules().promotes_to_royal ? multiverse.rules().geometry.last_rank[us] : 0;
  find_axes(multiverse);
  single_ = axes_.size() == 1 && !mid_turn;

  Board hunters;  // every enemy piece that could be on a head after the turn
  Bitboard royals = 0;
  jumps_.clear();
  most_branches_ = 0;
  for (Slot index{0}; index < length(axes_); ++index) {
    Axis& axis = axes_[index];
    const Snapshot& source = multiverse.timeline(axis.line).head();
    royals |= royal_range(source.board);
    axis.first_jump = axis.end_jump = length(jumps_);
    const Bitboard jumpers = with_jumps ? leavers(source, axis.doomed, us) : 0;
    if (jumpers == 0) continue;
    for_each_jump(multiverse, axis.line, jumpers, [&](const Move& move) {
      const Timeline& timeline = multiverse.timeline(move.to.line);
      const Ply ply = ply_of(move.to.turn, us);
      const Snapshot& target = *timeline.find(ply);
      const Square to = move.to.square;
      const bool royal = is_royal_on_arrival(move, source.board);
      if (!lands_safely(move, royal, target, us)) return;
      if (royal) royals |= bit(to);
      royals |= target.board.royals(us);
      hunters.overlay(target.board, target.board[!us]);
      const Slot head = ply == timeline.last_ply() ? axis_by_line_[move.to.line - lowest_] : kNoSlot;
      const bool may_hop = head != kNoSlot && (axes_[head].doomed & ~bit(to)) == 0;
      jumps_.push_back({move, index, head, may_hop, royal});
    });
    axis.end_jump = length(jumps_);
    most_branches_ += axis.end_jump > axis.first_jump ? 1 : 0;
  }

  const int span = highest_ - lowest_ + most_branches_;
  quiet_ = span == 0;
  if (quiet_) return;
  for (Line line = lowest_; line <= highest_; ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    royals |= timeline.trail(!us);
    hunters.overlay(timeline.head().board, timeline.head().board[!us]);
  }
  lookout_ = Lookout(royals, span);
  quiet_ = lookout_.suspects(hunters, !us) == 0;
}

void TurnSpace::find_spans(const Multiverse& multiverse, std::vector<Span>& spans) const {
  spans.clear();
  Ply present = multiverse.present_ply();
  spans.push_back({0, most_branches_, present, colour_of(present) != mover_});
  // Each branch wakes one more of the opponent's timelines, which matters if it ends no later than the
  // present.
  const int side = mover_ == kWhite ? -1 : 1;
  const Line centre(mover_ == kWhite && multiverse.rules().even ? -1 : 0);
  for (int branches = 1; branches <= most_branches_; ++branches) {
    const Line woken = centre + side * (multiverse.timelines_made(mover_) + branches + 1);
    if (!multiverse.has_line(woken)) break;
    if (multiverse.timeline(woken).last_ply() > present) continue;
    present = multiverse.timeline(woken).last_ply();
    spans.back().most = branches - 1;
    spans.push_back({branches, most_branches_, present, colour_of(present) != mover_});
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
