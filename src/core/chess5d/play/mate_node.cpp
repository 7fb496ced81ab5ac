#include "chess5d/play/mate_node.h"

#include "chess5d/rules/referee.h"
#include "chess5d/turns/jump_counts.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Turn MateNode::turn_of(const Hint& hint) {
  Draft reader(multiverse_);
  reader.start();
  Plan plan;
  reader.read(hint, plan);
  Turn turn;
  reader.write(plan, turn);
  return turn;
}

bool MateNode::has_turn() {
  auto played = escape_.begin();
  for (; played != escape_.end() && playable(multiverse_, *played) == *played; ++played) play_move(*played);
  const bool escapes =
      colour_of(multiverse_.present_ply()) != multiverse_.mover() && !has_threat(multiverse_);
  while (played != escape_.begin()) undo_move(*--played);
  if (escapes) return true;
  if (!finder_.find(multiverse_, mid_turn(), *watch_)) return false;
  escape_ = finder_.moves();
  return true;
}

// A defence hangs on the board with the fewest moves, or takes the present back. The other boards count for
// little.
float MateNode::freedom() {
  space_.build(multiverse_, false, false);
  const JumpCounts jumps = count_jumps(multiverse_, space_);
  watch_->tick(1 + jumps.all / 32);
  const Span span{0, 0, multiverse_.present_ply(), false};
  int fewest = INT_MAX;
  int required = 0;
  for (Slot index{0}; index < length(space_.axes()); ++index) {
    const Axis& axis = space_.axes()[index];
    if (!span.requires_move(axis)) continue;
    ++required;
    if (jumps.by_axis[index] < fewest)
      fewest = std::min(fewest, jumps.by_axis[index] + space_.count_steps(multiverse_, axis));
  }
  const int defences = std::max(1, std::min(fewest, 99) + jumps.rewinding);
  return search::rough_log(static_cast<std::uint64_t>(defences)) +
         (fewest > 0 ? static_cast<float>(required - 1) / 4 : 0);
}

bool MateNode::last_turn_captures() {
  const Colour maker = !multiverse_.mover();
  return std::ranges::any_of(last_turn(), [&](const Move& move) {
    return has_bit(multiverse_.find(move.to.line, ply_of(move.to.turn, maker))->board[!maker],
                   move.to.square);
  });
}

bool MateNode::find_fillers(Turn& boldest, Turn& calmest) {
  for (const bool calm : {false, true}) {
    AttackOrder order(multiverse_, calm);
    if (!finder_.find(multiverse_, mid_turn(), *watch_, &order, false)) return false;
    (calm ? calmest : boldest) = finder_.moves();
  }
  return true;
}

std::vector<MateNode::Key> MateNode::find_keys(bool checks_only, const Turn& calmest) {
  space_.build(multiverse_, mid_turn());
  watch_->tick(1 + length(space_.jumps()) / 8);
  AttackOrder order(multiverse_);
  std::vector<Key> keys;
  const auto add = [&](std::array<Move, 2> moves, std::size_t count, bool branches) {
    const bool check = order.looks_like_check(moves[count - 1], branches);
    if (check || !checks_only) keys.push_back({moves, count, check});
  };
  for (const Axis& axis : space_.axes())
    space_.for_each_step(multiverse_, axis, [&](const Move& move) { add({move}, 1, false); });
  for (const Jump& jump : space_.jumps()) {
    if (jump.head == kNoSlot || jump.may_hop) add({jump.move}, 1, jump.head == kNoSlot);
  }
  for (const Move& step : calmest) {
    for (const Jump& jump : space_.jumps()) {
      if (!step.is_jump() && step.to.same_board(jump.move.to)) add({step, jump.move}, 2, true);
    }
  }
  return keys;
}

// Plays the keys that can be played, and then what the present still asks for: fillers, or else any moves.
bool MateNode::draft(std::span<const Move> keys, const Turn& fillers, Turn& turn) {
  const auto take_back = [&] {
    undo_move(turn.back());
    turn.pop_back();
  };
  const auto present_is_ours = [&] { return colour_of(multiverse_.present_ply()) == multiverse_.mover(); };
  // One look for threats at the end is nearly always enough.
  for (const bool careful : {false, true}) {
    const auto try_move = [&](const Move& move) {
      watch_->tick();
      turn.push_back(move);
      play_move(move);
      if (careful && has_threat(multiverse_)) take_back();
    };
    for (const Move& key : keys) {
      if (!fillers.empty() || playable(multiverse_, key) == key) try_move(key);
    }
    if (turn.empty() && !keys.empty()) return false;
    const Ply present = multiverse_.present_ply();
    for (const Move& filler : fillers) {
      const bool required = multiverse_.timeline(filler.from.line).last_ply() == present &&
                            multiverse_.is_active(filler.from.line);
      if (required && multiverse_.is_head(filler.from)) try_move(filler);
    }
    if (careful || !has_threat(multiverse_)) break;
    while (!turn.empty()) take_back();
  }
  if (!present_is_ours()) return true;
  AttackOrder order(multiverse_, true);
  if (finder_.find(multiverse_, true, *watch_, &order, false)) {
    for (const Move& move : finder_.moves()) {
      play_move(move);
      turn.push_back(move);
    }
    return true;
  }
  while (!turn.empty()) take_back();
  return false;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
