#include "chess5d/play/draft.h"

#include "chess5d/rules/referee.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// A hint has two words for each jump, and then a StepCode for each axis. A jump's first word is a StepCode
// with one of these in place of the promotion. Its second has the axis, and how far it goes along L and T.
constexpr int kHopMark = 14, kBranchMark = 15;
constexpr int kHintAxes = 32, kHintLines = 16, kHintTurns = 128;

}  // namespace

void Draft::start() {
  mover_ = multiverse_.mover();
  present_ = multiverse_.present_ply();
  next_line_ = multiverse_.next_line();
  timelines_made_ = multiverse_.timelines_made(mover_);
  may_rewind_ = timelines_made_ <= multiverse_.timelines_made(!mover_);
  lowest_line_ = multiverse_.lowest_line();
  heads_.clear();
  axis_by_line_.clear();
  for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line) {
    const Ply ply = multiverse_.timeline(line).last_ply();
    axis_by_line_.push_back(colour_of(ply) == mover_ ? Slot(axis_count()) : kNoSlot);
    heads_.push_back_if(colour_of(ply) == mover_,
                        {line, ply, (multiverse_.is_active(line) ? ply : Ply(-1)) == present_});
  }
  made_.steps.assign(heads_.size(), {});
  made_.jumps.clear();
}

Slot Draft::axis_at(Line line, Ply ply) const {
  const auto index = static_cast<std::size_t>(line - lowest_line_);
  const Slot axis = index < axis_by_line_.size() ? axis_by_line_[index] : kNoSlot;
  return axis != kNoSlot && heads_[axis].ply == ply ? axis : kNoSlot;
}

void Draft::take_back_jumps() {
  for (const PlannedJump& jump : made_.jumps) multiverse_.undo(jump.move, jump.branches);
  made_.jumps.clear();
}

void Draft::make(const Plan& plan) {
  const bool same_jumps = plan.jumps == made_.jumps;
  if (!same_jumps) take_back_jumps();
  for (Slot axis{0}; axis < axis_count(); ++axis) set_step(axis, plan.steps[axis]);
  if (same_jumps) return;
  for (const PlannedJump& jump : plan.jumps) {
    jump.branches ? multiverse_.add_branch(jump.move) : multiverse_.add_arrival(jump.move);
    multiverse_.add_departure(jump.move.from);
  }
  made_.jumps = plan.jumps;
}

void Draft::take_back() {
  take_back_jumps();
  for (Slot axis{0}; axis < axis_count(); ++axis) set_step(axis, {});
}

void Draft::write(const Plan& plan, Turn& moves) const {
  moves.clear();
  for (const PlannedJump& jump : plan.jumps) {
    if (!jump.branches) moves.push_back(jump.move);
  }
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    const auto [line, ply, required] = heads_[axis];
    if (const StepCode step = plan.steps[axis])
      moves.push_back({place_at(line, ply, step.from()), place_at(line, ply, step.to()), step.promotion()});
  }
  for (const PlannedJump& jump : plan.jumps) {
    if (jump.branches) moves.push_back(jump.move);
  }
}

void Draft::read(const Turn& moves, Plan& plan) const {
  plan.steps.assign(heads_.size(), {});
  plan.jumps.clear();
  for (const Move& move : moves) {
    const Slot source = axis_at(move.from.line, ply_of(move.from.turn, mover_));
    if (!move.is_jump()) {
      plan.steps[source] = StepCode::of(move.from.square, move.to.square, move.promotion);
      continue;
    }
    const Slot head = axis_at(move.to.line, ply_of(move.to.turn, mover_));
    plan.jumps.push_back({move, source, head, head == kNoSlot || plan.steps[head] || plan.has_jump_on(head)});
  }
}

Hint Draft::hint_of(const Plan& plan) const {
  Hint hint{};
  std::size_t used = 0;
  for (const auto& [move, source, head, branches] : plan.jumps) {
    const int lines = move.to.line - move.from.line + kHintLines / 2;
    const int turns = move.to.turn - move.from.turn + kHintTurns / 2;
    const bool fits =
        source < kHintAxes && lines >= 0 && lines < kHintLines && turns >= 0 && turns < kHintTurns;
    if (!fits || used == hint.size()) continue;
    hint[used++] = static_cast<std::uint16_t>(move.from.square | move.to.square << 6 |
                                              (branches ? kBranchMark : kHopMark) << 12);
    hint[used++] = static_cast<std::uint16_t>(source + kHintAxes * (lines + kHintLines * turns));
  }
  for (Slot axis{0}; axis < axis_count() && used < hint.size(); ++axis) hint[used++] = plan.steps[axis].bits;
  return hint;
}

void Draft::read(const Hint& hint, Plan& plan) const {
  plan.steps.assign(heads_.size(), {});
  plan.jumps.clear();
  std::size_t used = 0;
  for (; used < hint.size() && hint[used] >> 12 >= kHopMark; used += 2) {
    const StepCode squares{hint[used]};
    const bool branches = hint[used] >> 12 == kBranchMark;
    const Slot source(hint[used + 1] % kHintAxes);
    if (source >= axis_count() || plan.has_jump_on(source)) continue;
    const Line line = heads_[source].line + (hint[used + 1] / kHintAxes % kHintLines - kHintLines / 2);
    const Ply ply = heads_[source].ply + 2 * (hint[used + 1] / (kHintAxes * kHintLines) - kHintTurns / 2);
    const std::optional<Move> move =
        playable(multiverse_, {place_at(heads_[source].line, heads_[source].ply, squares.from()),
                               place_at(line, ply, squares.to())});
    const Slot head = axis_at(line, ply);
    if (move && move->is_jump() && (branches || (head != kNoSlot && !plan.has_jump_on(head))))
      plan.jumps.push_back({*move, source, head, branches});
  }
  for (Slot axis{0}; axis < axis_count() && used < hint.size(); ++axis, ++used) {
    if (!plan.has_jump_on(axis)) plan.steps[axis] = {hint[used]};
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
