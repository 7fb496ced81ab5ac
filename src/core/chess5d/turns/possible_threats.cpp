#include "chess5d/turns/possible_threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct PossibleThreats::View {
  static constexpr bool kCapturesOnly = true;
  const PossibleThreats& owner;
  const Multiverse& multiverse;
  const TurnSpace& space;
  Bitboard wanted;
  Line lowest, highest;

  bool has_line(Line line) const { return line >= lowest && line <= highest; }

  PYBOARD_INLINE Sight sight(Line line, Ply ply) const {
    if (!multiverse.has_line(line)) {
      const auto row = std::ranges::find(owner.rows_, ply, &Row::ply);
      return has_line(line) && row != owner.rows_.end() ? row->sight : Sight{};
    }
    const Slot axis = space.slot_of(line, ply);
    return axis != kNoSlot ? owner.axis_sights_[axis] : HunterView{multiverse, 0}.sight(line, ply);
  }
};

void PossibleThreats::find_rows(const Multiverse& multiverse, const TurnSpace& space) {
  const Colour us = multiverse.mover();
  axis_sights_.clear();
  for (const Axis& axis : space.axes()) {
    const Board& board = multiverse.timeline(axis.line).head().board;
    axis_sights_.push_back({~board[!us] | axis.passers, space.royal_range(board)});
  }
  rows_.clear();
  for (const Jump& jump : space.jumps()) {
    const Move& move = jump.move;
    const Ply ply = ply_of(move.to.turn, us) + 1;
    auto row = std::ranges::find(rows_, ply, &Row::ply);
    if (row == rows_.end()) row = rows_.insert(row, {ply, {}, {}});
    const Board& target = multiverse.board_at(move.to);
    const Bitboard arriving_royal = jump.royal ? bit(move.to.square) : 0;
    row->sight.open |= ~target.occupied();
    row->sight.prey |= target.royals(us) | arriving_royal;
    row->hunters.overlay(target, target[!us]);
    if (jump.may_hop) axis_sights_[jump.head].prey |= arriving_royal;
  }
}

bool PossibleThreats::find(const Multiverse& multiverse, const TurnSpace& space, int most_branches,
                           Watch& watch, std::int64_t most_needs) {
  const int slot_count = length(space.axes()) + most_branches;
  if (length(slots_) < slot_count) slots_.resize(static_cast<std::size_t>(slot_count));
  for (int slot = 0; slot < slot_count; ++slot) {
    slots_[slot].needs.clear();
    slots_[slot].squares = 0;
  }
  count_ = 0;
  if (space.quiet()) return true;
  find_rows(multiverse, space);

  const Colour hunter = !multiverse.mover();
  const Line outermost = space.line_of_branch(most_branches - 1);
  const View view{*this,
                  multiverse,
                  space,
                  space.lookout().royals(),
                  std::min(multiverse.lowest_line(), outermost),
                  std::max(multiverse.highest_line(), outermost)};
  auto record = [&](const Path& threat) {
    for_each_need(threat, [&](Line line, const Need& need) {
      const Slot slot = space.slot_of(line, need.ply);
      if (slot == kNoSlot) return;
      slots_[slot].needs.push_back({need, count_});
      slots_[slot].squares |= bit(need.square);
      --most_needs;
    });
    ++count_;
    return false;
  };
  const auto hunt_from = [&](const Board& board, Line line, Ply ply) {
    watch.tick();
    const Bitboard suspects = space.lookout().suspects(board, hunter);
    if (suspects != 0 && most_needs >= 0) Reach(view, board, suspects, line, ply, record).other_timelines();
  };
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    hunt_from(timeline.head().board, line, timeline.last_ply() + (multiverse.is_playable(line) ? 1 : 0));
  }
  for (int branch = 0; branch < most_branches; ++branch) {
    for (const Row& row : rows_) hunt_from(row.hunters, space.line_of_branch(branch), row.ply);
  }
  return most_needs >= 0;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
