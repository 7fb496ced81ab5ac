#include "chess5d/play/composer.h"

#include "chess5d/play/tuning.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void StepLimits::add(const Need& need, const Board& board, Colour us) {
  const Bitboard square = bit(need.square);
  if (has_bit(need.traits, us)) {
    (board.royals(us) & square) != 0 ? sources &= square : royal_targets &= ~square;
  } else if ((board[us] & square) != 0) {
    sources &= ~square;
  } else if (need.traits != 0 || (board[!us] & square) == 0) {
    // What is left is a square that en passant has emptied, and any other step leaves that full.
    targets &= square;
  }
}

void Composer::start(const Hint& hint) {
  draft_.start();
  draft_.read(hint, base_);
  look_up_boards();
}

void Composer::start(const Turn& turn) {
  draft_.start();
  draft_.read(turn, base_);
  look_up_boards();
}

BoardCache::Steps& Composer::list_steps(Slot axis) {
  const Draft::Head& head = draft_.head(axis);
  if (multiverse_.timeline(head.line).last_ply() != head.ply) draft_.take_back();
  return memory_.boards.list(multiverse_, head.line, memory_.steps, defaults_);
}

// The first thread to need a board's default chooses it for all.
void Composer::agree_on_default(BoardCache::Steps& steps, StepCode agreed) {
  const std::span<const RatedStep> list = memory_.boards.of(steps);
  if (const auto found = agreed ? std::ranges::find(list, agreed, &RatedStep::code) : list.end();
      found != list.end()) {
    steps.best = *found;
  } else if (!list.empty()) {
    if (!steps.best.code) steps.best = memory_.boards.likeliest(steps, multiverse_.mover(), memory_.steps);
    defaults_.store(steps.key, {steps.best.code.bits, 0});
  }
}

// Checks the base's steps against their boards' lists.
void Composer::look_up_boards() {
  boards_.assign(static_cast<std::size_t>(draft_.axis_count()), {});
  lookout_lines_ = 0;
  troubled_ = 0;
  base_is_legal_ = stuck_ = false;
  for (Slot axis{0}; axis < draft_.axis_count(); ++axis) {
    const Draft::Head& head = draft_.head(axis);
    BoardState& board = boards_[axis];
    StepCode& planned = base_.steps[axis];
    board.key = multiverse_.timeline(head.line).hash();
    if (!head.required && !planned) continue;
    board.filler = default_of(axis);
    if (!planned || planned == board.filler.code) continue;
    const std::span<const RatedStep> list = memory_.boards.of(steps_of(axis));
    const auto found = std::ranges::find(list, planned, &RatedStep::code);
    found != list.end() ? void(board.filler = *found) : void(planned = {});
  }
}

bool Composer::rewinds(const PlannedJump& jump) const {
  return jump.branches && draft_.may_rewind() &&
         ply_of(jump.move.to.turn, multiverse_.mover()) < draft_.present();
}

bool Composer::is_free(Slot axis) const {
  const auto frees = [&](const PlannedJump& jump) { return rewinds(jump); };
  return !draft_.head(axis).required || (std::ranges::any_of(base_.jumps, frees) && !base_.has_jump_on(axis));
}

// Adds the steps that the plan's branches and the present call for, and makes it.
bool Composer::make_whole(Plan& plan) {
  stepless_ = 0;
  const auto fill = [&](Slot axis) {
    if (plan.steps[axis] || plan.has_jump_on(axis)) return;
    if (!boards_[axis].filler.code && !draft_.head(axis).required) boards_[axis].filler = default_of(axis);
    plan.steps[axis] = boards_[axis].filler.code;
    if (!plan.steps[axis]) stepless_ |= line_set(draft_.head(axis).line);
  };
  bool branches = false;
  for (PlannedJump* jump = plan.jumps.begin(); jump != plan.jumps.end(); ++jump) {
    branches = branches || jump->branches;
    if (!jump->branches || jump->head == kNoSlot) continue;
    // The board that a branch lands on must have been played before it.
    const auto leaves_late = [&](const PlannedJump& other) {
      return other.branches && other.source == jump->head;
    };
    if (std::any_of(jump, plan.jumps.end(), leaves_late)) return false;
    fill(jump->head);
  }
  if (!branches) {
    for (Slot axis{0}; axis < draft_.axis_count(); ++axis) {
      if (draft_.head(axis).required) fill(axis);
    }
  } else if (stepless_ == 0) {
    // A branch may move the present, and wake timelines.
    draft_.make(plan);
    const Ply present = multiverse_.present_ply();
    if (colour_of(present) != multiverse_.mover()) return true;
    for (Slot axis{0}; axis < draft_.axis_count(); ++axis) {
      const Draft::Head& head = draft_.head(axis);
      const bool ours = (head.line >= 0) == (multiverse_.mover() == kWhite);
      const bool woken = !ours && multiverse_.ordinal(head.line) <= draft_.timelines_made(plan) + 1;
      if (head.ply == present && (woken || multiverse_.is_active(head.line))) fill(axis);
    }
  }
  if (stepless_ == 0) draft_.make(plan);
  return stepless_ == 0;
}

// One that covers the boards as they are. Most turns can share it.
const Lookout& Composer::lookout() {
  const Bitboard royals = royal_trails(multiverse_);
  if ((royals & ~lookout_.royals()) != 0 || lookout_lines_ < multiverse_.line_count()) {
    lookout_lines_ = multiverse_.line_count();
    lookout_ = Lookout(royals, lookout_lines_ - 1);
  }
  return lookout_;
}

std::optional<Path> Composer::find_threat() {
  return multiverse_.line_count() == 1 ? std::nullopt : threat_across(multiverse_, lookout());
}

// Calls `visit(axis, need, board before)` for each board of the threat that follows a playable one.
template <class Visit>
void Composer::for_each_new_board(const Path& threat, Visit visit) {
  for_each_need(threat, [&](Line line, const Need& need) {
    if (const Slot axis = draft_.axis_at(line, need.ply - 1); axis != kNoSlot)
      visit(axis, need, multiverse_.timeline(line).find(need.ply - 1)->board);
  });
}

bool Composer::try_base() {
  bool whole = make_whole(base_);
  // A hint's jumps have not been checked.
  if (!base_.jumps.empty() && (!whole || has_threat(multiverse_))) {
    base_.jumps.clear();
    whole = make_whole(base_);
  }
  stuck_ = !whole;
  if (stuck_) {
    troubled_ = stepless_;
    return false;
  }
  if (const std::optional<Path> threat = base_.jumps.empty() ? find_threat() : std::nullopt) {
    troubled_ = 0;
    for_each_new_board(*threat, [&](Slot axis, const Need& need, const Board& before) {
      troubled_ |= line_set(draft_.head(axis).line);
      boards_[axis].limits.add(need, before, multiverse_.mover());
    });
    return false;
  }
  trial_ = base_;
  return base_is_legal_ = true;
}

// Changes the steps of boards other than `key` until no threat is left.
bool Composer::mend(Slot key) {
  constexpr int kMostRepairs = 3;
  std::array<std::pair<Slot, StepLimits>, kMostRepairs> repairs;
  for (int done = 0;; ++done) {
    const std::optional<Path> threat = find_threat();
    if (!threat) return true;
    if (done == kMostRepairs) return false;
    RatedStep best{.merit = INT16_MIN};
    for_each_new_board(*threat, [&](Slot axis, const Need& need, const Board& before) {
      if (axis == key || !trial_.steps[axis]) return;
      StepLimits limits;
      for (int earlier = 0; earlier < done; ++earlier)
        limits = repairs[earlier].first == axis ? repairs[earlier].second : limits;
      limits.add(need, before, multiverse_.mover());
      const BoardCache::Steps* steps = memory_.boards.find(boards_[axis].key);
      for (const RatedStep& step :
           steps != nullptr ? memory_.boards.of(*steps) : std::span<const RatedStep>()) {
        if (step.merit <= best.merit || !limits.allow(step) || step.is(RatedStep::kSidestep)) continue;
        best = step;
        repairs[done] = {axis, limits};
      }
    });
    if (!best.code) return false;
    trial_.steps[repairs[done].first] = best.code;
    draft_.set_step(repairs[done].first, best.code);
  }
}

bool Composer::try_step(Slot axis, const RatedStep& step) {
  const bool replaces_jump = base_.has_jump_on(axis);
  if (!replaces_jump && (base_.steps[axis] == step.code || (step.code && !boards_[axis].limits.allow(step))))
    return false;
  trial_ = base_;
  if (replaces_jump || !step.code) {
    trial_.free(axis);
    trial_.steps[axis] = step.code;
    return make_whole(trial_) && trial_ != base_ && mend(axis);
  }
  trial_.steps[axis] = step.code;
  draft_.make(trial_);
  if (!base_is_legal_) return mend(axis);
  if (multiverse_.line_count() == 1) return true;
  // The base has no threat, so a new one must involve this board.
  const Line line = draft_.head(axis).line;
  const std::optional<Path> threat = threat_through(multiverse_, lookout(), line);
  if (!threat) return true;
  for_each_new_board(*threat, [&](Slot each, const Need& need, const Board& before) {
    if (each == axis) boards_[axis].limits.add(need, before, multiverse_.mover());
  });
  return false;
}

bool Composer::try_jump(const PlannedJump& jump) {
  if (std::ranges::find(base_.jumps, jump) != base_.jumps.end()) return false;
  trial_ = base_;
  if (rewinds(jump)) {
    trial_.jumps.clear();
    std::ranges::fill(trial_.steps, StepCode());
  }
  // One new timeline is nearly always enough.
  if (jump.branches) trial_.jumps.erase_if([](const PlannedJump& other) { return other.branches; });
  trial_.free(jump.source);
  if (!jump.branches) trial_.free(jump.head);
  trial_.jumps.push_back(jump);
  return make_whole(trial_) && mend(kNoSlot);
}

void Composer::make(const Turn& turn) {
  note(turn);
  draft_.make(trial_);
}

void Composer::adopt() {
  if (base_is_legal_ && base_ == trial_) return;
  base_ = trial_;
  base_is_legal_ = true;
  stuck_ = false;
  for (BoardState& board : boards_) board.limits = {};
}

void Composer::adopt(Slot axis, const RatedStep& step, int depth) {
  adopt();
  boards_[axis].filler = step;
  const std::uint64_t key = boards_[axis].key;
  if (defaults_.find(key).depth <= depth + tuning::kDefaultDepthSlack)
    defaults_.store(key, {step.code.bits, static_cast<std::uint8_t>(depth)});
  if (const BoardCache::Steps* steps = memory_.boards.find(key);
      steps != nullptr && !step.is(RatedStep::kTactical))
    defaults_.store(steps->family, {step.code.bits, 0});
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
