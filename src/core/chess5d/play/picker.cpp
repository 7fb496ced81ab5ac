#include "chess5d/play/picker.h"

#include <utility>

#include "search/tuning.h"

namespace pyboard::PYBOARD_PATH::chess5d {

using search::Appetite;

void Picker::reset(const search::Request& request) {
  request_ = request;
  appetite_ = Appetite::kEvery;
  stage_ = Stage::kBase;
  changes_.clear();
  offered_.clear();
  turns_made_ = failures_ = late_checks_ = cursor_ = 0;
  complete_ = false;
  touched_ = is_root() || request.principal ? 0 : parent_->touched_ | parent_->changed_;
}

void Picker::start(const search::Request& request) {
  reset(request);
  composer_.start(request.hint);
  count_required_boards();
}

void Picker::start_from(const Turn& turn, const search::Request& request) {
  reset(request);
  composer_.start(turn);
  count_required_boards();
}

void Picker::start_captures() {
  start({});
  stage_ = Stage::kDone;
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) {
    if (draft().head(axis).required) changes_.add_winning_captures(axis);
  }
}

void Picker::count_required_boards() {
  breadth_ = 0;
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) breadth_ += draft().head(axis).required ? 1 : 0;
}

Changes::Filter Picker::filter() const {
  return {.forcing_only = appetite_ == Appetite::kForcing,
          .sound_only = !wants_every() && request_.depth < tuning::kExchangePruningDepth,
          .no_sacrifices = !wants_every() && !request_.principal && !is_single() &&
                           request_.depth < tuning::kSacrificialCheckDepth,
          .no_checks = is_thrifty() && has_tried_enough_checks(),
          .finds_checks = request_.depth > 0};
}

bool Picker::offer_base() {
  // Only at a game's start or within a turn can a threat be there already, and then there is no legal turn.
  complete_ = (multiverse_.turns_played() < 2 || mid_turn_) && has_threat(multiverse_);
  if (complete_) {
    stage_ = Stage::kDone;
    return false;
  }
  if (!composer_.try_base()) return false;
  stage_ = Stage::kSteps;
  return offer(-1);
}

void Picker::list_escaping_steps() {
  for (Slot axis{0}; axis < draft().axis_count() && !composer_.is_stuck(); ++axis) {
    if (is_troubled(axis)) changes_.add_steps(axis, filter());
  }
}

void Picker::list_escaping_hops() {
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) {
    if (!is_troubled(axis)) continue;
    const StepLimits limits = composer_.board(axis).limits;
    for (Slot other{0}; other < draft().axis_count(); ++other) {
      if (other == axis) continue;
      if (limits.targets == kEverySquare) changes_.add_hops(axis, other, filter(), limits.sources);
      if (several_bits(limits.sources))
        changes_.add_hops(other, axis, filter(), kEverySquare, limits.targets);
    }
  }
}

// One board at a time, since the first is often enough. The troubled boards come first.
bool Picker::list_escaping_branches() {
  if (gives_up_escaping() || (appetite_ == Appetite::kForcing && cursor_ > 0)) return false;
  const int count = draft().axis_count();
  for (; cursor_ < 2 * count; ++cursor_) {
    const Slot axis(cursor_ % count);
    if (is_troubled(axis) != (cursor_ < count)) continue;
    const StepLimits limits = composer_.board(axis).limits;
    // The pieces that help by leaving. Any other must take the present back.
    Bitboard helpers = is_troubled(axis) && limits.targets == kEverySquare ? limits.sources : 0;
    if (is_single()) helpers = kEverySquare;
    if (helpers != 0) changes_.add_branches(axis, filter(), helpers);
    if (draft().may_rewind() && helpers != kEverySquare)
      changes_.add_branches(axis, filter(), ~helpers, true);
    ++cursor_;
    return true;
  }
  return false;
}

// Nine in ten of the nodes that get here are mated. Beyond the horizon, it is not worth making sure.
bool Picker::offer_any_escape() {
  if (is_single()) {
    complete_ = !changes_.is_full();
    stage_ = Stage::kDone;
    return false;
  }
  if (turns_made_ > 0) {
    if (!composer_.base_is_legal() || !request_.principal) stage_ = Stage::kEnumeration;
    return false;
  }
  composer_.draft().take_back();
  const bool looks = request_.depth > 0 || !request_.in_check;
  if (looks && finder_.find(multiverse_, mid_turn_, watch_)) {
    composer_.make(finder_.moves());
    return offer(-1);
  }
  complete_ = looks;
  stage_ = Stage::kDone;
  return false;
}

void Picker::list_steps() {
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) {
    Changes::Filter wanted = filter();
    if (composer_.is_free(axis)) {
      if (!wants_every() && request_.depth < tuning::kOptionalBoardDepth) continue;
      wanted.forcing_only |= !wants_every() && request_.depth < tuning::kOptionalQuietDepth;
      wanted.merit = tuning::kMeritOfOptionalStep;
      if (composer_.base().steps[axis]) changes_.add_skip(axis);
    }
    wanted.forcing_only |=
        is_thrifty() && touched_ != 0 && !is_touched(axis) && request_.depth < tuning::kUntouchedBoardDepth;
    changes_.add_steps(axis, wanted);
  }
}

void Picker::list_jumps() {
  const int depth = request_.depth;
  const bool pressed = wants_every() || (request_.in_check && depth >= tuning::kQuietJumpDepthInCheck);
  if (!pressed && depth == 0) return;
  Changes::Filter wanted = filter();
  wanted.forcing_only |= !pressed && depth < tuning::kQuietJumpDepth;
  const bool branches = pressed || draft().may_rewind() || depth >= tuning::kInactiveBranchDepth;
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) {
    wanted.merit = draft().head(axis).required ? 0 : tuning::kMeritOfOptionalJump;
    for (Slot other{0}; other < draft().axis_count(); ++other) {
      if (other != axis) changes_.add_hops(axis, other, wanted);
    }
    if (branches) changes_.add_branches(axis, wanted);
  }
}

// A few more turns may hold a defence of two moves, or complete a proof.
void Picker::start_enumerating() {
  complete_ = is_single() && !changes_.is_full();
  if (complete_ || !wants_every() || request_.depth == 0) {
    stage_ = Stage::kDone;
    return;
  }
  composer_.draft().take_back();
  if (!enumerator_) enumerator_ = std::make_unique<Enumerator>();
  enumerator_->start(multiverse_, mid_turn_, watch_);
  cursor_ = 0;
}

bool Picker::offer_enumerated() {
  constexpr int kTurnsAtRoot = 2000, kPatience = 200;
  const int most = is_root() ? kTurnsAtRoot : tuning::kEnumeratedTurnsPerPly * request_.depth;
  const std::optional<bool> found =
      wants_every() && cursor_++ < most ? enumerator_->next_within(kPatience) : std::nullopt;
  if (found.value_or(false)) {
    stage_ = Stage::kEnumerating;
    composer_.note(enumerator_->moves());
    return offer(-1);
  }
  complete_ = found.has_value();
  enumerator_->abandon();
  return false;
}

// Lists more changes, or makes a turn that is none. Returns whether it has made one.
bool Picker::next_stage() {
  const bool escapes_by_jumps = wants_every() || request_.depth > 0;
  switch (std::exchange(stage_, static_cast<Stage>(static_cast<int>(stage_) + 1))) {
    case Stage::kBase:
      return offer_base();
    case Stage::kEscapingSteps:
      list_escaping_steps();
      break;
    case Stage::kEscapingHops:
      if (escapes_by_jumps) list_escaping_hops();
      break;
    case Stage::kEscapingBranches:
      if (escapes_by_jumps && list_escaping_branches()) stage_ = Stage::kEscapingBranches;
      break;
    case Stage::kAnyEscape:
      return offer_any_escape();
    case Stage::kSteps:
      if (composer_.base_is_legal()) list_steps();
      break;
    case Stage::kJumps:
      if (composer_.base_is_legal()) list_jumps();
      break;
    case Stage::kEnumeration:
      start_enumerating();
      break;
    case Stage::kEnumerating:
      return offer_enumerated();
    case Stage::kDone:
      break;
  }
  return false;
}

bool Picker::make_change(int index) {
  const Change& change = changes_[index];
  watch_.tick();
  return change.jump >= 0 ? composer_.try_jump(changes_.jump(change))
                          : composer_.try_step(change.axis, change.step);
}

bool Picker::next_change() {
  const bool before_jumps = stage_ == Stage::kJumps && request_.depth > 0;
  for (; stage_ >= Stage::kSteps || !gives_up_escaping(); ++failures_) {
    const int index = before_jumps ? changes_.take(tuning::kMeritBeforeJumps) : changes_.take();
    if (index < 0) break;
    if (!make_change(index)) continue;
    offered_.push_back(index);
    if (appetite_ == Appetite::kForcing && is_thrifty() && !changes_[index].step.is(RatedStep::kTactical)) {
      ++late_checks_;
      if (has_tried_enough_checks()) changes_.keep_only(RatedStep::kTactical);
    }
    return offer(index);
  }
  return false;
}

bool Picker::make_again(int ticket) {
  if (std::exchange(submitted_, false)) multiverse_.undo_submit();
  return make_change(ticket) && offer(ticket);
}

// Submits the turn that is on the boards.
bool Picker::offer(int change) {
  current_ = change;
  facts_ = {.boards = breadth_};
  changed_ = 0;
  if (change >= 0) {
    const Change& made = changes_[change];
    facts_ = {made.step.is(RatedStep::kTactical), made.step.is(RatedStep::kLosing), made.history, breadth_};
    changed_ = line_set(draft().head(made.axis).line);
    if (made.jump >= 0) {
      const PlannedJump& jump = changes_.jump(made);
      changed_ |= line_set(jump.branches ? draft().next_line() : Line(jump.move.to.line));
    }
  }
  ++turns_made_;
  multiverse_.submit_unchecked();
  return submitted_ = true;
}

bool Picker::next(Appetite appetite) {
  if (std::exchange(submitted_, false)) multiverse_.undo_submit();
  if (appetite == Appetite::kForcing && appetite_ != appetite)
    changes_.keep_only(RatedStep::kTactical | RatedStep::kCheck);
  appetite_ = appetite;
  const int most_lost =
      tuning::kMostLostTurns + tuning::kMostLostTurnsPerPly * request_.depth * (request_.principal ? 8 : 1);
  if (wants_every() && turns_made_ >= most_lost && !is_root() && !is_single()) return false;
  for (;;) {
    if (stage_ != Stage::kEnumerating && next_change()) return true;
    if (stage_ == Stage::kDone) return false;
    if (next_stage()) return true;
  }
}

std::uint64_t Picker::novelty() const {
  if (current_ < 0) return 0;
  const Change& change = changes_[current_];
  const std::uint64_t key = combine(static_cast<std::uint64_t>(change.axis), change.step.code.bits);
  if (change.jump < 0) return key;
  const auto& [move, source, head, branches] = changes_.jump(change);
  const int target = (move.to.line * (kMaxTurnNumber + 1) + move.to.turn) * 2 + (branches ? 1 : 0);
  return combine(combine(key, static_cast<std::uint64_t>(target)),
                 StepCode::of(move.from.square, move.to.square, move.promotion).bits);
}

void Picker::adopt() {
  const bool is_step = current_ >= 0 && changes_[current_].step.code;
  is_step ? composer_.adopt(changes_[current_].axis, changes_[current_].step, request_.depth)
          : composer_.adopt();
}

void Picker::adopt(const Turn& turn) {
  composer_.note(turn);
  composer_.adopt();
}

void Picker::reward() {
  const int bonus = MoveHistory::bonus_at(request_.depth);
  if (current_ >= 0) {
    if (changes_[current_].step.is(RatedStep::kTactical)) return;
    for (const int each : offered_) changes_.reward(changes_[each], each == current_ ? bonus : -bonus);
    return;
  }
  // The base's other moves were in place before the line went astray, so they cannot be what refutes it.
  for (Slot axis{0}; axis < draft().axis_count(); ++axis) {
    const RatedStep& filler = composer_.board(axis).filler;
    if ((is_single() || is_touched(axis)) && composer_.base().steps[axis] == filler.code)
      changes_.reward({filler, axis, -1, 0}, bonus * tuning::kBaseReward / 16);
  }
}

void Picker::nudge(int bonus) {
  if (current_ >= 0 && !facts_.tactical) changes_.reward(changes_[current_], bonus);
}

void Picker::finish() {
  if (std::exchange(submitted_, false)) multiverse_.undo_submit();
  if (stage_ == Stage::kEnumerating) enumerator_->abandon();
  composer_.draft().take_back();
  changed_ = 0;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
