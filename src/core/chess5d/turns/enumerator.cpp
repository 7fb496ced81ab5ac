// The decisions. What is learned from dead ends is in enumerator_learning.cpp.
#include "chess5d/turns/enumerator.h"

#include <cassert>

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// With more axes than this, looking ahead costs less than the dead ends that it saves.
constexpr int kWide = 4;

// An option costs the logarithm of its rank among those that have led to a turn. So the first turn under any
// decision is free, and a limit on the cost never hides that a turn exists.
int cost_of_rank(int rank) { return static_cast<int>(std::bit_width(static_cast<unsigned>(rank))); }

}  // namespace

void Enumerator::start(Multiverse& multiverse, bool mid_turn, Watch& watch, MoveOrder* order, bool with_jumps,
                       Scope scope) {
  multiverse_ = &multiverse;
  guide_.clear();
  watch_ = &watch;
  order_ = order;
  space_.build(multiverse, mid_turn, with_jumps);
  watch.tick(1 + length(space_.jumps()) / 32);
  options_.clear();
  jump_options_.clear();
  lists_.assign(space_.axes().size() + 1, {});
  made_ = paused_ = cut_by_cost_ = false;
  duties_only_ = scope != Scope::kEvery;
  depth_ = cursor_ = 0;
  if (space_.single()) {
    if (!space_.hopeless()) {
      space_.for_each_step(multiverse, space_.axes()[0], [&](const Move& move) PYBOARD_INLINE_LAMBDA {
        add_option(Kind::kStep, move, Slot(0), kNoSlot);
      });
      for (const Jump& jump : space_.jumps()) add_option(Kind::kLand, jump.move, Slot(0), kNoSlot);
    }
    if (order != nullptr && order->floor != INT_MIN) {
      options_.erase_if([&](const Option& option) { return option.score < order->floor; });
    }
    lists_[0] = {0, 0, length(options_)};
    return;
  }
  slots_.assign(space_.axes().size() + static_cast<std::size_t>(space_.most_branches()), {});
  if (frames_.size() < slots_.size()) frames_.resize(slots_.size());
  branches_ = waiting_ = rewinding_branches_ = fruitful_scenarios_ = 0;
  scenario_index_ = closed_at_ = -1;
  cost_limit_ = order != nullptr ? 0 : INT_MAX;
  drop_exposing_departures();
  find_scenarios(scope);
}

void Enumerator::start_at(Multiverse& multiverse, bool mid_turn, Watch& watch, const Turn& turn) {
  start(multiverse, mid_turn, watch);
  if (space_.single()) return;
  for (const Move& move : turn) guide_.emplace_back(move, multiverse.play_unchecked(move));
  for (auto played = guide_.rbegin(); played != guide_.rend(); ++played)
    multiverse.undo(played->first, played->second);
  const auto fits = [&](const Scenario& each) {
    int branches = 0;
    bool rewinds = false;
    for (const auto& [move, branched] : guide_) {
      if (branched) rewinds = space_.rewinds(each.span, move, branches++) || rewinds;
    }
    return branches >= each.span.fewest && branches <= each.span.most && rewinds == each.rewinding;
  };
  std::stable_partition(scenarios_.begin(), scenarios_.end(), fits);
}

// The guide's moves in its own order, then a skip, then the rest.
int Enumerator::guided_score(Kind kind, const Move& move) const {
  if (kind == Kind::kSkip) return 1;
  const auto found = std::ranges::find_if(guide_, [&](const std::pair<Move, bool>& guide) {
    if (kind == Kind::kLeave) return guide.second && guide.first.from == move.from;
    return guide.second == (kind == Kind::kLand) && guide.first == move;
  });
  return found == guide_.end() ? 0 : 1 + static_cast<int>(guide_.end() - found);
}

void Enumerator::abandon() {
  if (space_.single()) {
    if (made_) multiverse_->undo(options_[cursor_ - 1].move, options_[cursor_ - 1].kind == Kind::kLand);
  } else {
    for (; depth_ > 0; --depth_) revert(options_[frames_[depth_ - 1].next - 1], frames_[depth_ - 1].slot);
  }
  made_ = paused_ = false;
}

const Turn& Enumerator::moves() {
  moves_.clear();
  if (space_.single()) {
    moves_.push_back(options_[cursor_ - 1].move);
    return moves_;
  }
  for (const bool branching : {false, true}) {
    for (int index = 0; index < depth_; ++index) {
      const Option& option = options_[frames_[index].next - 1];
      if (branching ? option.kind == Kind::kLand : option.kind == Kind::kStep || option.kind == Kind::kHop) {
        moves_.push_back(option.move);
      }
    }
  }
  return moves_;
}

bool Enumerator::next_single() {
  const bool is_plain = order_ == nullptr && multiverse_->line_count() == 1;
  if (is_plain && made_ && cursor_ < lists_[0].end && options_[cursor_].kind == Kind::kStep) {
    // Steps come first, and each only takes the place of the last.
    multiverse_->remove_head(multiverse_->lowest_line());
    multiverse_->add_step(options_[cursor_++].move);
    return true;
  }
  abandon();
  while (cursor_ < lists_[0].end) {
    const Option& option = option_at(lists_[0], cursor_++);
    if (option.kind == Kind::kStep) {
      multiverse_->add_step(option.move);
    } else {
      multiverse_->add_branch(option.move);
      multiverse_->add_departure(option.move.from);
    }
    made_ = true;
    if (space_.quiet() || multiverse_->line_count() == 1 || !threat_from(option)) return true;
    abandon();
  }
  return false;
}

std::optional<bool> Enumerator::next_compound(std::uint64_t until) {
  if (made_) conclude(true, scratch_);
  made_ = false;
  for (;;) {
    if (paused_) {
      paused_ = false;
    } else if (depth_ == 0) {
      if (!next_scenario()) return false;
    } else if (Frame& frame = frames_[depth_ - 1]; !advance(frame)) {
      if (frame.successes == 0 && !frame.explained) finish_explanation(frame);
      --depth_;
      conclude(frame.successes > 0, frame.why);
      continue;
    } else if (watch_->work() > until) {
      paused_ = true;
      return std::nullopt;
    }
    if (open_frame()) continue;
    // A cheaper turn was made in an earlier pass.
    const int cost = depth_ > 0 ? frames_[depth_ - 1].cost : cost_of_rank(fruitful_scenarios_);
    made_ = order_ == nullptr || cost == cost_limit_;
    if (made_) return true;
    conclude(true, scratch_);
  }
}

// Ends the option of the top frame, or the scenario when there is no frame.
void Enumerator::conclude(bool succeeded, const Facts& why) {
  if (depth_ == 0) {
    if (succeeded) {
      ++fruitful_scenarios_;
    } else {
      scenarios_.erase(scenarios_.begin() + scenario_index_--);
    }
    return;
  }
  Frame& frame = frames_[depth_ - 1];
  if (succeeded) {
    ++frame.successes;
  } else {
    learn(frame, why);
  }
  revert(options_[frame.next - 1], frame.slot);
}

// In a wide position, a departure that fails by itself would be tried again under every other branch.
void Enumerator::drop_exposing_departures() {
  stayers_.assign(space_.axes().size(), 0);
  if (space_.quiet() || space_.hopeless() || axis_count() <= kWide) return;
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    Bitboard tried = 0;
    for (const Jump& jump : space_.jumps_from(space_.axes()[axis])) {
      const Place from = jump.move.from;
      if (has_bit(tried, from.square)) continue;
      tried |= bit(from.square);
      watch_->tick();
      multiverse_->add_departure(from);
      if (threat_through(*multiverse_, space_.lookout(), from.line)) stayers_[axis] |= bit(from.square);
      multiverse_->remove_head(from.line);
    }
  }
}

void Enumerator::find_scenarios(Scope scope) {
  scenarios_.clear();
  if (space_.hopeless()) return;
  space_.find_spans(*multiverse_, spans_);
  for (const Span& span : spans_) {
    // Playing a woken board of the mover's moves it on by one ply, which is still earlier than the present.
    if (scope == Scope::kForward && span.present < spans_[0].present) break;
    scenarios_.push_back({span, false});
    if (scope == Scope::kForward) continue;
    const auto rewinds = [&](const Jump& jump) {
      return space_.rewinds(span, jump.move, 0) && !has_bit(stayers_[jump.source], jump.move.from.square);
    };
    if (span.most > 0 && std::ranges::any_of(space_.jumps(), rewinds)) scenarios_.push_back({span, true});
  }
  if (order_ == nullptr || scenarios_.size() < 2 || !scenarios_[1].rewinding) return;
  // Rewinding turns go first when the best move of all is such a branch.
  List& landings = list_of(space_.slot_of_branch(0));
  Option best = option_at(landings, landings.begin);
  if (best.kind == Kind::kSkip) best = option_at(landings, landings.begin + 1);
  if (!space_.rewinds(spans_[0], best.move, 0)) return;
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    List& list = list_of(axis);
    const Option& top = option_at(list, list.begin);
    if (top.kind != Kind::kSkip && top.score > best.score) return;
  }
  std::swap(scenarios_[0], scenarios_[1]);
}

bool Enumerator::next_scenario() {
  const bool more = scenario_index_ + 1 < length(scenarios_);
  if (more && cost_of_rank(fruitful_scenarios_) <= cost_limit_) {
    ++scenario_index_;
  } else if (more || cut_by_cost_) {
    ++cost_limit_;
    cut_by_cost_ = false;
    scenario_index_ = fruitful_scenarios_ = 0;
  } else {
    return false;
  }
  required_.clear();
  for (Slot axis{0}; axis < axis_count() && !scenario().rewinding; ++axis) {
    if (!scenario().span.requires_move(space_.axes()[axis])) continue;
    required_.emplace_back(size_of_list(axis), axis);
  }
  std::ranges::sort(required_);
  return true;
}

PYBOARD_INLINE void Enumerator::add_option(Kind kind, const Move& move, Slot source, Slot head) {
  int score = 0;
  if (order_ != nullptr) score = kind == Kind::kSkip ? order_->skip_score() : order_->score(move);
  if (!guide_.empty()) score = guided_score(kind, move);
  options_.push_back({move, kind, source, head, score});
}

Enumerator::List& Enumerator::list_of(Slot slot) {
  List& list = lists_[std::min<int>(slot, axis_count())];
  if (list.begin >= 0) return list;
  list.begin = list.sorted = length(options_);
  add_option(Kind::kSkip, {}, kNoSlot, kNoSlot);
  if (list.size == 0) watch_->tick(1 + length(space_.jumps()) / 256);
  if (slot >= axis_count()) {
    for (const Jump& jump : space_.jumps()) {
      if (can_leave(jump)) add_option(Kind::kLand, jump.move, jump.source, jump.head);
    }
  } else {
    const Axis& axis = space_.axes()[slot];
    space_.for_each_step(*multiverse_, axis, [&](const Move& move) PYBOARD_INLINE_LAMBDA {
      add_option(Kind::kStep, move, slot, kNoSlot);
    });
    for (const Jump& jump : space_.jumps()) {
      // One test, which nearly always fails, is quicker than three that cannot be foreseen.
      if ((jump.may_hop ? (jump.source ^ slot) * (jump.head ^ slot) : 1) == 0 && can_leave(jump)) {
        add_option(Kind::kHop, jump.move, jump.source, jump.head);
      }
    }
    // One departure for each piece, as good as its best jump.
    std::array<int, 64> departure_of;
    Bitboard seen = 0;
    for (const Jump& jump : space_.jumps_from(axis)) {
      const Square from = jump.move.from.square;
      if (!can_leave(jump)) continue;
      if (!has_bit(seen, from)) {
        departure_of[from] = length(options_);
        add_option(Kind::kLeave, jump.move, slot, kNoSlot);
      } else if (order_ != nullptr) {
        int& score = options_[departure_of[from]].score;
        score = std::max(score, order_->score(jump.move));
      }
      seen |= bit(from);
    }
  }
  list.end = length(options_);
  assert(list.size == 0 || list.size == list.end - list.begin);
  list.size = list.end - list.begin;
  return list;
}

void Enumerator::count_jump_options() {
  jump_options_.assign(space_.axes().size(), 0);
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    Bitboard departures = 0;
    for (const Jump& jump : space_.jumps_from(space_.axes()[axis])) {
      departures |= bit(jump.move.from.square);
      if (!jump.may_hop || !can_leave(jump)) continue;
      ++jump_options_[axis];
      ++jump_options_[jump.head];
    }
    jump_options_[axis] += count_bits(departures & ~stayers_[axis]);
  }
}

// A mate is mostly proved on the board with the fewest options, and the others then need no list.
int Enumerator::size_of_list(Slot axis) {
  List& list = lists_[axis];
  if (list.size > 0) return list.size;
  if (order_ != nullptr) return list_of(axis).size;
  if (jump_options_.empty()) count_jump_options();
  watch_->tick(1 + length(space_.jumps()) / 256);
  return list.size = 1 + space_.count_steps(*multiverse_, space_.axes()[axis]) + jump_options_[axis];
}

// Most searches want only the first few, so those are picked out and the rest are sorted on demand.
PYBOARD_INLINE const Enumerator::Option& Enumerator::option_at(List& list, int index) {
  if (index >= list.sorted && (order_ != nullptr || !guide_.empty())) {
    constexpr int kPicked = 6;
    Option* const first = options_.begin() + list.sorted;
    Option* const last = options_.begin() + list.end;
    if (list.sorted - list.begin < kPicked) {
      std::iter_swap(first, std::ranges::max_element(first, last, {}, &Option::score));
      ++list.sorted;
    } else {
      // Stable, so that a search takes the same course with every standard library.
      std::stable_sort(first, last, [](const Option& a, const Option& b) { return a.score > b.score; });
      list.sorted = list.end;
    }
  }
  return options_[index];
}

// Opens the next decision. False means that the turn is complete.
bool Enumerator::open_frame() {
  const auto is_free = [&](Slot axis) { return slots_[axis].frame < 0; };
  const Slot last_head = branches_ > 0 ? slots_[next_branch() - 1].head : kNoSlot;
  if (last_head != kNoSlot && is_free(last_head)) {
    push_frame(last_head, Duty::kTargeted);
    return true;
  }
  for (int cursor = depth_ > 0 ? frames_[depth_ - 1].required_cursor : 0; cursor < length(required_);
       ++cursor) {
    if (!is_free(required_[cursor].second)) continue;
    push_frame(required_[cursor].second, Duty::kRequired);
    frames_[depth_ - 1].required_cursor = cursor + 1;
    return true;
  }
  const Span& span = scenario().span;
  if (waiting_ > 0 || branches_ < span.fewest || (scenario().rewinding && rewinding_branches_ == 0)) {
    push_frame(next_branch(), Duty::kRequired);
    if (branches_ == 0 && waiting_ > 1) refute_circular_landings(frames_[depth_ - 1]);
    if (axis_count() > kWide && !frames_[depth_ - 1].explained) refute_shortage(frames_[depth_ - 1]);
    return true;
  }
  if (duties_only_) return false;
  // After the branches are closed, optional boards are decided in rising order.
  const Frame* top = depth_ > 0 ? &frames_[depth_ - 1] : nullptr;
  Slot axis =
      top != nullptr && top->duty == Duty::kOptional && top->slot < axis_count() ? top->slot + 1 : Slot(0);
  while (axis < axis_count() && !is_free(axis)) ++axis;
  if (axis == axis_count()) return false;
  push_frame(closed_at_ < 0 && branches_ < span.most ? next_branch() : axis, Duty::kOptional);
  return true;
}

void Enumerator::push_frame(Slot slot, Duty duty) {
  Frame& frame = frames_[depth_];
  frame.slot = slot;
  frame.duty = duty;
  frame.list = &list_of(slot);
  frame.next = frame.list->begin;
  frame.successes = 0;
  frame.cost_before = depth_ > 0 ? frames_[depth_ - 1].cost : cost_of_rank(fruitful_scenarios_);
  frame.required_cursor = length(required_);
  frame.explained = false;
  frame.why.clear();
  frame.refuted.clear();
  frame.refuted_ends.clear();
  ++depth_;
}

// Applies the frame's next option that leaves no threat.
PYBOARD_INLINE bool Enumerator::advance(Frame& frame) {
  frame.cost = frame.cost_before + cost_of_rank(frame.successes);
  // Playing more than the present asks for is seldom best.
  if (frame.duty == Duty::kOptional && frame.successes > 0) ++frame.cost;
  if (frame.cost > cost_limit_) {
    cut_by_cost_ = cut_by_cost_ || frame.next < frame.list->end;
    return false;
  }
  while (frame.next < frame.list->end && !frame.explained) {
    const Option& option = option_at(*frame.list, frame.next++);
    if (!is_available(frame, option)) continue;
    watch_->tick();
    apply(option, frame.slot);
    if (frame.refuted_ends.empty() || !is_refuted(frame)) {
      if (space_.quiet()) return true;
      const std::optional<Path> threat = threat_from(option);
      if (!threat) return true;
      learn(frame, *threat);
    }
    revert(option, frame.slot);
  }
  return false;
}

PYBOARD_INLINE bool Enumerator::is_available(Frame& frame, const Option& option) {
  switch (option.kind) {
    case Kind::kStep:
      return true;
    case Kind::kSkip:
      return frame.duty == Duty::kOptional;
    case Kind::kHop:
      return slots_[option.source].frame < 0 && slots_[option.head].frame < 0;
    case Kind::kLeave:
      return frame.duty == Duty::kRequired && waiting_ < scenario().span.most;
    case Kind::kLand:
      return fits_scenario(option) && can_land(option, nullptr);
  }
  return false;
}

bool Enumerator::fits_scenario(const Option& option) const {
  const Span& span = scenario().span;
  const bool rewinds = space_.rewinds(span, option.move, branches_);
  if (!scenario().rewinding) return !rewinds;
  const bool last_chance = branches_ + 1 == std::min(space_.active_branches(), span.most);
  return rewinds || rewinding_branches_ > 0 || !last_chance;
}

PYBOARD_INLINE void Enumerator::apply(const Option& option, Slot slot) {
  const int frame = depth_ - 1;
  const Move& move = option.move;
  switch (option.kind) {
    case Kind::kSkip:
      slots_[slot] = {frame};
      if (slot >= axis_count()) closed_at_ = frame;
      break;
    case Kind::kStep:
      slots_[slot] = {frame, Kind::kStep};
      multiverse_->add_step(move);
      break;
    case Kind::kHop:
      slots_[option.source] = {frame, Kind::kHop, move.from.square, option.head};
      slots_[option.head] = {frame, Kind::kHop, move.from.square, option.source};
      multiverse_->add_arrival(move);
      multiverse_->add_departure(move.from);
      break;
    case Kind::kLeave:
      slots_[slot] = {frame, Kind::kLeave, move.from.square, kNoSlot, kNoSlot, true};
      ++waiting_;
      multiverse_->add_departure(move.from);
      break;
    case Kind::kLand: {
      const bool rewinds = space_.rewinds(scenario().span, move, branches_);
      slots_[slot] = {frame, Kind::kLand, move.from.square, option.source, option.head, false, rewinds};
      multiverse_->add_branch(move);
      ++branches_;
      rewinding_branches_ += rewinds ? 1 : 0;
      if (Filling& source = slots_[option.source]; source.waiting) {
        source.waiting = false;
        --waiting_;
      } else {
        source = {frame, Kind::kLeave, move.from.square};
        multiverse_->add_departure(move.from);
      }
    }
  }
}

PYBOARD_INLINE void Enumerator::revert(const Option& option, Slot slot) {
  const auto empty = [&](Slot axis) {
    multiverse_->remove_head(space_.axes()[axis].line);
    slots_[axis] = {};
  };
  switch (option.kind) {
    case Kind::kSkip:
      slots_[slot] = {};
      if (slot >= axis_count()) closed_at_ = -1;
      break;
    case Kind::kLeave:
      --waiting_;
      [[fallthrough]];
    case Kind::kStep:
      empty(slot);
      break;
    case Kind::kHop:
      empty(option.source);
      empty(option.head);
      break;
    case Kind::kLand:
      if (Filling& source = slots_[option.source]; source.frame == slots_[slot].frame) {
        empty(option.source);
      } else {
        source.waiting = true;
        ++waiting_;
      }
      rewinding_branches_ -= slots_[slot].rewinds ? 1 : 0;
      --branches_;
      multiverse_->remove_branch();
      slots_[slot] = {};
  }
}

// There was no threat before the option, so any threat now runs through one of its boards.
std::optional<Path> Enumerator::threat_from(const Option& option) const {
  if (option.kind == Kind::kSkip) return std::nullopt;
  const auto through = [&](Line line) { return threat_through(*multiverse_, space_.lookout(), line); };
  std::optional<Path> threat = through(option.move.from.line);
  if (!threat && option.kind == Kind::kHop) threat = through(option.move.to.line);
  if (!threat && option.kind == Kind::kLand) {
    threat =
        through(multiverse_->mover() == kWhite ? multiverse_->highest_line() : multiverse_->lowest_line());
  }
  return threat;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
