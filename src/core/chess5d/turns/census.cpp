#include "chess5d/turns/census.h"

#include <cmath>
#include <utility>

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

constexpr int kForbidden = -1, kUnknown = -2;

// A state may have more ways than a count holds, and still lead to no turn.
PYBOARD_INLINE void add_saturating(Count& sum, Count a, Count b) {
  Count product = 0;
  if (multiply_overflows(a, b, product) || add_overflows(sum, product, sum)) [[unlikely]] {
    sum = UINT64_MAX;
  }
}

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

Census::Census(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch)
    : multiverse_(multiverse),
      space_(space),
      watch_(watch),
      uses_(multiverse, space, most_branches, watch),
      row_threats_(uses_, false, watch),
      column_threats_(uses_, true, watch) {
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
    now_ = {};
    now_.rows.number(row_threats_.start());
    now_.columns.number(column_threats_.start());
    now_.cells.push_back({0, 1});
    now_.row_starts.push_back(1);
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis) decide_skip(axis);
    for (int branch = uses_.branch_count() - 1; branch >= 0; --branch) decide_branch(branch);
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis) decide_axis(axis);
    for (const Cell& cell : now_.cells) add_saturating(total, cell.ways, 1);
  }
  return too_large_ ? std::nullopt : std::optional<Result>({total, exact_});
}

Census::Choice Census::choice(Slot slot, int value, Slot other, int other_value) const {
  const auto filling = [&](Slot each, int its_value) {
    return each != kNoSlot && row_threats_.follows(each)
               ? Filling{each, row_threats_.kind_of(each, its_value)}
               : Filling{};
  };
  return {{filling(slot, value), filling(other, other_value)},
          slot >= uses_.axis_count() ? column_threats_.kind_of(slot, value) : 0};
}

// Whether the matrix under way still fits.
bool Census::check_size(std::size_t other_bytes) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  const std::size_t bytes = sizeof(std::uint64_t) * (next_.rows.words() + next_.columns.words()) +
                            sizeof(Edge) * edges_.size() + sizeof(Cell) * next_.cells.size() + other_bytes;
  too_large_ = too_large_ || bytes > kMostBytes;
  return !too_large_;
}

// Calls `offer(row, state, flags)`, which follows each choice that the row has. These fill `branch`, if any.
template <class Offer>
void Census::step(Slot branch, Offer offer) {
  next_ = {};
  edges_.clear();
  last_edges_.clear();
  last_followed_.from = -1;
  for (int row = 0; row < now_.rows.size() && check_size(0); ++row) {
    if (now_.row_starts[row] == now_.row_starts[row + 1]) continue;
    offer(row, now_.rows[row], static_cast<unsigned>(now_.rows[row][0]));
  }
  multiply(branch);
  now_ = too_large_ ? Matrix() : std::move(next_);
  if (now_.cells.size() > most_cells_) keep_the_best();
}

void Census::decide_skip(Slot axis) {
  const bool required = span_.requires_move(space_.axes()[axis]);
  const auto rewinds = [&](const Jump& jump) { return space_.rewinds(span_, jump.move, 0); };
  if (required && (uses_.branch_count() == 0 || std::ranges::none_of(space_.jumps(), rewinds))) return;
  const Choice later = choice(kNoSlot, 0);
  const Choice skip = choice(axis, 0);
  step(kNoSlot, [&](int row, RowPool::Row /*state*/, unsigned flags) {
    follow(row, later, flags);
    follow(row, skip, flags | (required ? unsigned{kOwesRewind} : 0U));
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
  step(slot, [&](int row, RowPool::Row state, unsigned flags) {
    if ((flags & kHasBranched) == 0 && branch >= span_.fewest && (branch > 0 || flags == 0))
      follow(row, none, flags);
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
      if (branch > 0 || owed == 0) follow(row, jump, branch > 0 ? owed | kHasBranched : 0);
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
  step(kNoSlot, [&](int row, RowPool::Row state, unsigned /*flags*/) {
    if (row_threats_.is_filled(state, axis)) {
      follow(row, done, 0);
      return;
    }
    for (const Choice& move : moves) follow(row, move, 0);
  });
}

void Census::follow(int row, const Choice& choice, unsigned flags) {
  auto& last = last_followed_;
  if (last.from != row || last.fillings != choice.of_row || last.flags != flags) {
    last = {row, kForbidden, choice.of_row, flags};
    const RowPool::Row before = now_.rows[row];
    const auto is_barred = [&](const Filling& each) {
      return each.slot != kNoSlot && row_threats_.forbids(before, each.slot, each.kind);
    };
    if (std::ranges::any_of(choice.of_row, is_barred)) return;
    watch_.tick(1 + length(before) / 64);
    state_.assign(before.begin(), before.end());
    state_[0] = flags;
    for (const Filling& each : choice.of_row) {
      if (each.slot != kNoSlot && !row_threats_.fill(state_, each.slot, each.kind)) return;
    }
    last.to = next_.rows.number(state_);
    if (last.to == length(last_edges_)) last_edges_.push_back(-1);
  } else if (last.to != kForbidden && edges_.back().of_column == choice.of_column) {
    edges_.back().size += choice.size;
    return;
  }
  if (last.to == kForbidden) return;
  edges_.push_back({row, choice.of_column, choice.size, last_edges_[last.to]});
  last_edges_[last.to] = length(edges_) - 1;
}

int Census::changed_column(int column, Slot branch, int kind) {
  state_.assign(now_.columns[column].begin(), now_.columns[column].end());
  watch_.tick(1 + length(state_) / 64);
  if (branch != kNoSlot && !column_threats_.fill(state_, branch, kind)) return kForbidden;
  return next_.columns.number(state_);
}

// Makes each new row as a sum over the edges into it.
void Census::multiply(Slot branch) {
  std::vector<std::vector<int>> changed;  // by kind and column
  // Both have a spare place, so that the inner loop need not branch. The sum of kForbidden comes first.
  std::vector<Count> sums = {1};
  std::vector<int> touched(1);
  for (const int last_edge : last_edges_) {
    if (!check_size(changed.size() * static_cast<std::size_t>(now_.columns.size()) * sizeof(int))) return;
    int touched_count = 0;
    for (int index = last_edge; index >= 0; index = edges_[index].next) {
      const Edge edge = edges_[index];
      if (edge.of_column >= length(changed)) changed.resize(static_cast<std::size_t>(edge.of_column) + 1);
      std::vector<int>& targets = changed[edge.of_column];
      targets.resize(static_cast<std::size_t>(now_.columns.size()), kUnknown);
      const std::span cells(now_.cells.data() + now_.row_starts[edge.from],
                            now_.cells.data() + now_.row_starts[edge.from + 1]);
      watch_.tick((length(cells) + index % 256) / 256);
      for (const Cell& cell : cells) {
        if (targets[cell.column] == kUnknown) [[unlikely]] {
          targets[cell.column] = changed_column(cell.column, branch, edge.of_column);
          sums.resize(static_cast<std::size_t>(next_.columns.size()) + 1);
          touched.resize(sums.size());
        }
        const int target = targets[cell.column];
        touched[touched_count] = target;
        touched_count += sums[target + 1] == 0 ? 1 : 0;
        add_saturating(sums[target + 1], cell.ways, edge.size);
      }
    }
    for (const int column : std::span(touched).first(touched_count))
      next_.cells.push_back({column, std::exchange(sums[column + 1], 0)});
    next_.row_starts.push_back(next_.cells.size());
  }
}

// A cell promises its ways so far, times the moves of each board that is still undecided.
void Census::keep_the_best() {
  exact_ = false;
  std::vector<float> promise;
  for (int row = 0; row < now_.rows.size(); ++row) {
    double ahead = 0;
    for (Slot axis{0}; axis < uses_.axis_count(); ++axis)
      ahead += row_threats_.is_filled(now_.rows[row], axis) ? 0 : richness_[axis];
    for (std::size_t index = now_.row_starts[row]; index < now_.row_starts[row + 1]; ++index)
      promise.push_back(static_cast<float>(ahead + std::log(static_cast<double>(now_.cells[index].ways))));
    watch_.tick();
  }
  std::vector<float> ranked = promise;
  const auto last_kept = ranked.begin() + static_cast<std::ptrdiff_t>(most_cells_) - 1;
  std::ranges::nth_element(ranked, last_kept, std::greater());
  auto ties_left = std::count(ranked.begin(), last_kept + 1, *last_kept);
  std::size_t kept = 0;
  std::size_t index = 0;
  for (std::size_t& row_end : std::span(now_.row_starts).subspan(1)) {
    for (; index < row_end; ++index) {
      if (promise[index] > *last_kept || (promise[index] == *last_kept && ties_left-- > 0))
        now_.cells[kept++] = now_.cells[index];
    }
    row_end = kept;
  }
  now_.cells.resize(kept);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
