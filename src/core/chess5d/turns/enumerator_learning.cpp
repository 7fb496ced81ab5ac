// Why a dead end is one. A frame fails when each of its options is refuted or unavailable, so its explanation
// is the union of theirs, less the facts that the options themselves made true, plus the reason for its duty.
#include "chess5d/turns/enumerator.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

bool Enumerator::holds(const Fact& fact) const {
  const Filling& slot = slots_[fact.slot];
  if (slot.frame != depth_ - 1) return false;
  const bool leaves = slot.kind == Kind::kLeave;
  switch (fact.type) {
    case Fact::Type::kSquare: {
      if (slot.kind == Kind::kSkip) return false;
      const Timeline& timeline = multiverse_->timeline(line_of(fact.slot));
      return fact.need.is_met(timeline.head().board, timeline.last_ply());
    }
    case Fact::Type::kNotHopping:
      return slot.kind != Kind::kHop || slot.partner != fact.value;
    case Fact::Type::kLeaves:
      return leaves && (fact.value < 0 || slot.from == fact.value);
    case Fact::Type::kNotLeaving:
      return !leaves || slot.from != fact.value;
    case Fact::Type::kSameSource:
      return slot.kind == Kind::kLand && 2 * slot.partner + (slot.rewinds ? 1 : 0) == fact.value;
    case Fact::Type::kLandsOnHeadOf:
      return slot.head == fact.value;
  }
  return false;
}

// Whether the option just applied has all that sank an earlier one.
bool Enumerator::is_refuted(const Frame& frame) const {
  auto begin = frame.refuted.begin();
  for (const int end : frame.refuted_ends) {
    if (std::all_of(begin, frame.refuted.begin() + end, [&](const Fact& fact) { return holds(fact); }))
      return true;
    begin = frame.refuted.begin() + end;
  }
  return false;
}

void Enumerator::learn(Frame& frame, const Facts& why) {
  const std::size_t known = frame.refuted.size();
  for (const Fact& fact : why) {
    if (slots_[fact.slot].frame == depth_ - 1) {
      frame.refuted.push_back(fact);
    } else if (frame.successes == 0) {
      add_once(frame.why, fact);
    }
  }
  if (frame.refuted.size() > known) {
    frame.refuted_ends.push_back(length(frame.refuted));
    return;
  }
  // This decision had no part in the failure, so none of its options can mend it.
  frame.why = why;
  frame.explained = true;
}

void Enumerator::learn(Frame& frame, const Path& threat) {
  scratch_.clear();
  for_each_need(threat, [&](Line line, const Need& need) {
    const Slot slot = space_.slot_of(line, need.ply);
    if (slot != kNoSlot) scratch_.push_back({Fact::Type::kSquare, slot, 0, need});
  });
  learn(frame, scratch_);
}

void Enumerator::blame_waiting(Facts& why, bool all) const {
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    if (!slots_[axis].waiting) continue;
    add_once(why, {Fact::Type::kLeaves, axis, -1});
    if (!all) return;
  }
}

// Which branches came earlier is blamed separately, for the frame as a whole.
bool Enumerator::can_land(const Option& option, Facts* why_not) const {
  const Filling& source = slots_[option.source];
  const Square from = option.move.from.square;
  if (source.frame >= 0 && !(source.waiting && source.from == from)) {
    const bool has_landed = source.kind == Kind::kLeave && !source.waiting;
    if (why_not != nullptr && !has_landed) add_once(*why_not, {Fact::Type::kNotLeaving, option.source, from});
    return false;
  }
  if (option.head != kNoSlot && slots_[option.head].waiting) {
    if (why_not != nullptr) add_once(*why_not, {Fact::Type::kLeaves, option.head, -1});
    return false;
  }
  if (source.frame < 0 && branches_ + waiting_ >= scenario().span.most) {
    if (why_not != nullptr) blame_waiting(*why_not, true);
    return false;
  }
  return true;
}

void Enumerator::finish_explanation(Frame& frame) {
  const std::span<const Option> options(options_.begin() + frame.list->begin,
                                        options_.begin() + frame.list->end);
  if (frame.slot < axis_count()) {
    for (const Option& option : options) {
      const Slot partner = option.source == frame.slot ? option.head : option.source;
      if (option.kind == Kind::kHop && slots_[partner].frame >= 0) {
        add_once(frame.why, {Fact::Type::kNotHopping, partner, frame.slot});
      } else if (option.kind == Kind::kLeave && frame.duty == Duty::kRequired &&
                 waiting_ >= scenario().span.most) {
        blame_waiting(frame.why, true);
      }
    }
    if (frame.duty == Duty::kTargeted) {
      add_once(frame.why, {Fact::Type::kLandsOnHeadOf, next_branch() - 1, frame.slot});
      blame_earlier_branches(frame.why);
    }
    return;
  }

  for (const Option& option : options) {
    if (option.kind != Kind::kLand || !fits_scenario(option) || can_land(option, nullptr)) continue;
    // A landing that a threat would refute anyway says nothing against the way its source was played.
    watch_->tick();
    slots_[frame.slot] = {depth_ - 1,
                          Kind::kLand,
                          option.move.from.square,
                          option.source,
                          option.head,
                          false,
                          space_.rewinds(scenario().span, option.move, branches_)};
    multiverse_->add_branch(option.move);
    if (!is_refuted(frame)) {
      const std::optional<Path> threat =
          space_.quiet() ? std::nullopt : threat_through(*multiverse_, space_.lookout(), line_of(frame.slot));
      if (threat) {
        learn(frame, *threat);
      } else {
        can_land(option, &frame.why);
      }
    }
    multiverse_->remove_branch();
    slots_[frame.slot] = {};
  }
  const bool owed_anyway =
      branches_ < scenario().span.fewest || (scenario().rewinding && rewinding_branches_ == 0);
  if (!owed_anyway) blame_waiting(frame.why, false);
  blame_earlier_branches(frame.why);
}

void Enumerator::blame_earlier_branches(Facts& why) const {
  for (Slot slot = space_.slot_of_branch(0); slot < next_branch(); ++slot) {
    add_once(why, {Fact::Type::kSameSource, slot, 2 * slots_[slot].partner + (slots_[slot].rewinds ? 1 : 0)});
  }
}

// Counts the boards that can still branch against the branches that are owed. Without this, a shortage would
// show only at the last branch, and again for every order of the others.
void Enumerator::refute_shortage(Frame& frame) {
  const Span& span = scenario().span;
  const bool owes_rewind = scenario().rewinding && rewinding_branches_ == 0;
  // In a turn that must not rewind, a jump far enough back has to wait until a new timeline would be
  // inactive.
  const int first_inactive = scenario().rewinding ? 0 : space_.active_branches();
  int able = 0, able_at_once = 0, held_back = 0;
  bool can_rewind = false;
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    const Filling& slot = slots_[axis];
    if (slot.frame >= 0 && !slot.waiting) continue;
    bool forward = false, back = false;
    for (const Jump& jump : space_.jumps_from(space_.axes()[axis])) {
      const Square from = jump.move.from.square;
      if (has_bit(stayers_[axis], from) || (slot.waiting && slot.from != from)) continue;
      (space_.rewinds(span, jump.move, 0) ? back : forward) = true;
    }
    able += forward || back ? 1 : 0;
    able_at_once += forward ? 1 : 0;
    held_back += slot.waiting && !forward ? 1 : 0;
    can_rewind = can_rewind || back;
  }
  const int owed =
      std::max({span.fewest, branches_ + waiting_, held_back > 0 ? first_inactive + held_back : 0});
  const bool too_few = branches_ + able < owed || branches_ + able_at_once < std::min(owed, first_inactive);
  frame.explained = owed > span.most || too_few || (owes_rewind && !can_rewind);
  if (!frame.explained) return;

  for (const Jump& jump : space_.jumps()) {
    const Filling& source = slots_[jump.source];
    const Square from = jump.move.from.square;
    const bool would_help = owed <= span.most && (too_few || space_.rewinds(span, jump.move, 0));
    if (source.waiting) {
      add_once(frame.why, {Fact::Type::kLeaves, jump.source, source.from});
    } else if (would_help && source.frame >= 0 && source.kind != Kind::kLeave) {
      add_once(frame.why, {Fact::Type::kNotLeaving, jump.source, from});
    }
  }
  blame_earlier_branches(frame.why);
}

// Pieces that can only land on each other's boards each need another to go first. Without this test, that
// would be found again for every order of the other branches.
void Enumerator::refute_circular_landings(Frame& frame) {
  const Span& span = scenario().span;
  const bool all_active = span.most <= space_.active_branches();
  std::vector<bool> stuck(space_.axes().size());
  for (Slot axis{0}; axis < axis_count(); ++axis) stuck[axis] = slots_[axis].waiting;
  for (bool freed = true; freed;) {
    freed = false;
    for (Slot axis{0}; axis < axis_count(); ++axis) {
      const auto lands = [&](const Jump& jump) {
        return jump.move.from.square == slots_[axis].from && (jump.head == kNoSlot || !stuck[jump.head]) &&
               !(all_active && space_.rewinds(span, jump.move, 0));
      };
      if (stuck[axis] && std::ranges::any_of(space_.jumps_from(space_.axes()[axis]), lands)) {
        stuck[axis] = false;
        freed = true;
      }
    }
  }
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    if (stuck[axis]) frame.why.push_back({Fact::Type::kLeaves, axis, slots_[axis].from});
  }
  frame.explained = !frame.why.empty();
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
