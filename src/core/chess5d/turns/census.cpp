#include "chess5d/turns/census.h"

#include <cmath>

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Those with the same effect on the row end up together.
template <class Choice>
void merge_equal(std::vector<Choice>& choices) {
  const auto key = [](const Choice& each) {
    return std::array<int, 7>{each.of_row[0].slot,
                              each.of_row[0].kind,
                              each.of_row[1].slot,
                              each.of_row[1].kind,
                              each.rewinds,
                              each.of_column,
                              each.head};
  };
  std::ranges::sort(choices, {}, key);
  std::vector<Choice> merged;
  for (const Choice& each : choices) {
    if (!merged.empty() && key(merged.back()) == key(each)) {
      ++merged.back().size;
    } else {
      merged.push_back(each);
    }
  }
  choices = std::move(merged);
}

}  // namespace

Census::Census(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch,
               Team* team)
    : multiverse_(multiverse),
      space_(space),
      uses_(multiverse, space, most_branches, watch),
      row_threats_(uses_, false, watch),
      column_threats_(uses_, true, watch),
      matrix_(row_threats_, column_threats_, watch, team) {
  for (Slot axis{0}; axis < uses_.axis_count(); ++axis) {
    const Axis& board = space.axes()[axis];
    richness_.push_back(
        std::log(1.0 + space.count_steps(multiverse, board) + length(space.jumps_from(board))));
  }
}

std::optional<Census::Result> Census::count(std::size_t most_cells) {
  most_cells_ = most_cells;
  exact_ = true;
  too_large_ = false;
  std::vector<Span> spans;
  space_.find_spans(multiverse_, spans);
  Count total = 0;
  for (const Span& span : spans) {
    if (span.fewest > uses_.branch_count() || too_large_) break;
    span_ = span;
    matrix_.start();
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis) decide_skip(axis);
    for (int branch = uses_.branch_count() - 1; branch >= 0; --branch) decide_branch(branch);
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis) decide_axis(axis);
    matrix_.add_to(total);
  }
  return too_large_ ? std::nullopt : std::optional<Result>({total, exact_});
}

Census::Choice Census::choice(Slot slot, int value, Slot other, int other_value) const {
  using Filling = CensusMatrix::Filling;
  const auto filling = [&](Slot each, int its_value) {
    return each != kNoSlot && row_threats_.follows(each)
               ? Filling{each, row_threats_.kind_of(each, its_value)}
               : Filling{};
  };
  return {{filling(slot, value), filling(other, other_value)},
          slot >= uses_.axis_count() ? column_threats_.kind_of(slot, value) : 0};
}

void Census::step(Slot branch, const CensusMatrix::Offer& offer) {
  too_large_ = too_large_ || !matrix_.advance(branch, offer);
  if (matrix_.cell_count() <= most_cells_) return;
  exact_ = false;
  // What lies ahead is the moves of each board that is still undecided.
  matrix_.keep_the_best(most_cells_, [&](RowPool::Row state) {
    double ahead = 0;
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis)
      ahead += row_threats_.is_filled(state, axis) ? 0 : richness_[axis];
    return ahead;
  });
}

void Census::decide_skip(Slot axis) {
  const bool required = span_.requires_move(space_.axes()[axis]);
  const auto rewinds = [&](const Jump& jump) { return space_.rewinds(span_, jump.move, 0); };
  if (required && (uses_.branch_count() == 0 || std::ranges::none_of(space_.jumps(), rewinds))) return;
  const Choice later = choice(kNoSlot, 0);
  const Choice skip = choice(axis, 0);
  step(kNoSlot, [&](Worker& worker, int row, RowPool::Row state) {
    const auto flags = static_cast<unsigned>(state[0]);
    follow(worker, row, later, flags);
    follow(worker, row, skip, flags | (required ? unsigned{kOwesRewind} : 0U));
  });
}

void Census::decide_branch(int branch) {
  const Slot slot = space_.slot_of_branch(branch);
  const Choice none = choice(slot, 0);
  std::vector<Choice> jumps;
  for (int index = 0; index < length(space_.jumps()) && branch < span_.most; ++index) {
    const Jump& jump = space_.jumps()[index];
    if (column_threats_.follows(slot) &&
        column_threats_.forbids(column_threats_.start(), slot, column_threats_.kind_of(slot, 1 + index))) {
      continue;
    }
    jumps.push_back(choice(slot, 1 + index, jump.source, uses_.departure(jump.source, jump.move, kNoSlot)));
    jumps.back().head = jump.head;
    jumps.back().rewinds = space_.rewinds(span_, jump.move, branch);
  }
  merge_equal(jumps);
  step(slot, [&](Worker& worker, int row, RowPool::Row state) {
    const auto flags = static_cast<unsigned>(state[0]);
    if ((flags & kHasBranched) == 0 && branch >= span_.fewest && (branch > 0 || flags == 0))
      follow(worker, row, none, flags);
    int sources = 0;
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis) {
      sources +=
          row_threats_.is_filled(state, axis) || space_.jumps_from(space_.axes()[axis]).empty() ? 0 : 1;
    }
    if (sources <= branch) return;
    for (const Choice& jump : jumps) {
      if (row_threats_.is_filled(state, jump.of_row[1].slot)) continue;
      if (jump.head != kNoSlot && row_threats_.is_filled(state, jump.head)) continue;
      const unsigned owed = jump.rewinds ? 0 : flags & kOwesRewind;
      if (branch > 0 || owed == 0) follow(worker, row, jump, branch > 0 ? owed | kHasBranched : 0);
    }
  });
}

void Census::decide_axis(Slot axis) {
  const Choice done = choice(kNoSlot, 0);
  std::vector<Choice> moves;
  for (int value = 0; value < uses_.value_count(axis); ++value) {
    if (uses_.of(axis)[value].kind == Use::kStep) moves.push_back(choice(axis, value));
  }
  // A hop is decided with the lower of its axes.
  for (Slot head = axis; head < uses_.axis_count(); ++head) {
    for (int value = 0; value < uses_.value_count(head); ++value) {
      const Use& use = uses_.of(head)[value];
      if (use.kind == Use::kHopIn && std::min(head, use.partner) == axis)
        moves.push_back(choice(head, value, use.partner, uses_.departure(use.partner, use.move, head)));
    }
  }
  merge_equal(moves);
  step(kNoSlot, [&](Worker& worker, int row, RowPool::Row state) {
    if (row_threats_.is_filled(state, axis)) {
      follow(worker, row, done, 0);
      return;
    }
    for (const Choice& move : moves) follow(worker, row, move, 0);
  });
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
