// Counts turns without making them.
//
// Moves that play the same part in a turn and rule out the same possible threats are interchangeable, so each
// such class is tried once and weighted by its size. A board that takes part in no threat has one class of
// steps, and simply multiplies the count. What remains to be counted depends only on which boards are left,
// which of those must be played, and which threats are still alive, so it is remembered under those.
#pragma once

#include "base/bit_set.h"
#include "base/count.h"
#include "chess5d/turns/possible_threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct TallyJob {
  const Multiverse& multiverse;
  const TurnSpace& space;
  const PossibleThreats& threats;
  std::span<const Span> spans;
  int most_branches;
  std::int64_t budget;  // of subproblems
  Watch& watch;
};

template <std::size_t kWords>
class Tally {
 public:
  // Nothing when the budget runs out.
  std::optional<Count> count(const TallyJob& job) {
    job_ = &job;
    budget_ = job.budget;
    axis_count_ = length(job.space.axes());
    none_ = Set(std::max(axis_count_, job.threats.count()));
    prepare_memo();
    classes_.clear();
    classify_axes();
    Set every_axis = none_;
    Set every_threat = none_;
    for (Slot axis{0}; axis < axis_count_; ++axis) every_axis.add(axis);
    for (int threat = 0; threat < job.threats.count(); ++threat) every_threat.add(threat);

    Count total = 0;
    for (const Span& span : job.spans) {
      if (span.fewest > job.most_branches) break;
      span_ = span;
      span_.most = std::min(span.most, job.most_branches);
      required_ = none_;
      for (Slot axis{0}; axis < axis_count_; ++axis) {
        if (span.requires_move(job.space.axes()[axis])) required_.add(axis);
      }
      classify_branches();
      total = exact_sum(total, with_more_branches(every_axis, none_, every_threat, 0, false));
    }
    return budget_ < 0 ? std::nullopt : std::optional(total);
  }

 private:
  using Set = BitSet<kWords>;

  struct Class {
    Set kills;     // the threats that it rules out
    Slot partner;  // a hop's other axis, or the axis that a branch lands on
    bool rewinds;
    Count size;
  };
  struct Range {
    int begin = 0, end = 0;
  };
  struct AxisClasses {
    Set threats, unchanged_kills;
    Range steps, hops;  // a hop is listed under the lower of its axes
  };
  struct Memo {
    Set left, bound, alive;
    std::uint64_t tag = 0;
    Count count = 0;
  };

  std::span<const Class> classes(Range range) const {
    return {classes_.data() + range.begin, classes_.data() + range.end};
  }

  // `range` is the last one in `classes_`.
  PYBOARD_INLINE void add(Range& range, const Set& kills, Slot partner, bool rewinds, Count size = 1) {
    for (int index = range.end - 1; index >= range.begin; --index) {
      Class& known = classes_[index];
      if (known.partner == partner && known.rewinds == rewinds && known.kills == kills) {
        known.size += size;
        return;
      }
    }
    classes_.push_back({kills, partner, rewinds, size});
    ++range.end;
  }
  Range new_range() const { return {length(classes_), length(classes_)}; }

  Set threats_of(Slot slot) const {
    Set threats = none_;
    for (const auto& entry : job_->threats.of(slot).needs) threats.add(entry.threat);
    return threats;
  }

  Set kills_of(Slot slot, const Board& board, Ply ply) const {
    Set kills = none_;
    for (const auto& entry : job_->threats.of(slot).needs) {
      if (!entry.need.is_met(board, ply)) kills.add(entry.threat);
    }
    return kills;
  }

  PYBOARD_INLINE Set departure_kills(const Jump& jump) const {
    const Place from = jump.move.from;
    if (!has_bit(job_->threats.of(jump.source).squares, from.square))
      return axes_[jump.source].unchanged_kills;
    return kills_of(jump.source, job_->multiverse.board_at(from).without(from.square), ply_after(from));
  }

  PYBOARD_INLINE Set hop_kills(const Jump& jump) const {
    const Move& move = jump.move;
    if (!has_bit(job_->threats.of(jump.head).squares, move.to.square)) {
      return departure_kills(jump) | axes_[jump.head].unchanged_kills;
    }
    return departure_kills(jump) | kills_of(jump.head, job_->multiverse.arrival(move), ply_after(move.to));
  }

  Ply ply_after(Place place) const { return ply_of(place.turn, job_->multiverse.mover()) + 1; }

  void classify_axes() {
    const TurnSpace& space = job_->space;
    axes_.resize(space.axes().size());
    for (Slot index{0}; index < axis_count_; ++index) {
      const Axis& axis = space.axes()[index];
      axes_[index].threats = threats_of(index);
      axes_[index].unchanged_kills =
          kills_of(index, job_->multiverse.timeline(axis.line).head().board, axis.ply + 1);
      classify_steps(index);
    }
    for (Slot index{0}; index < axis_count_; ++index) {
      Range& hops = axes_[index].hops = new_range();
      if (index + 1 == axis_count_) break;
      job_->watch.tick(1 + length(space.jumps()) / 256);
      for (const Jump& jump : std::span(space.jumps()).subspan(space.axes()[index].first_jump)) {
        if (jump.may_hop && std::min(jump.source, jump.head) == index) {
          add(hops, hop_kills(jump), std::max(jump.source, jump.head), false);
        }
      }
    }
  }

  void classify_steps(Slot index) {
    const Multiverse& multiverse = job_->multiverse;
    const Axis& axis = job_->space.axes()[index];
    const Bitboard squares = job_->threats.of(index).squares;
    Range& steps = axes_[index].steps = new_range();
    int harmless = 0;
    if (squares == 0) {
      harmless = job_->space.count_steps(multiverse, axis);
    } else {
      const Board& board = multiverse.timeline(axis.line).head().board;
      // Castling and en passant change more than their own two squares.
      const Bitboard telling = squares | board.royals(multiverse.mover()) | sideways(axis.passers);
      job_->space.for_each_step(multiverse, axis, [&](const Move& move) {
        if (((bit(move.from.square) | bit(move.to.square)) & telling) == 0) {
          ++harmless;
          return;
        }
        const Board next = board.after(move.from.square, move.to.square, move.promotion);
        add(steps, kills_of(index, next, axis.ply + 1), kNoSlot, false);
      });
    }
    if (harmless > 0) add(steps, axes_[index].unchanged_kills, kNoSlot, false, static_cast<Count>(harmless));
  }

  // One range for each branch number and source, and the threats that need a branch from each number on.
  void classify_branches() {
    const TurnSpace& space = job_->space;
    later_threats_.assign(static_cast<std::size_t>(job_->most_branches) + 1, none_);
    for (int branch = job_->most_branches - 1; branch >= 0; --branch) {
      later_threats_[branch] = later_threats_[branch + 1] | threats_of(job_->space.slot_of_branch(branch));
    }
    branches_.clear();
    const auto is_plain = [&](int branch) {
      return job_->threats.of(job_->space.slot_of_branch(branch)).needs.empty();
    };
    for (int branch = 0; branch < span_.most; ++branch) {
      const bool as_before = branch > 0 && is_plain(branch) && is_plain(branch - 1);
      for (const Axis& axis : space.axes()) {
        branches_.push_back(as_before ? Range(branches_[length(branches_) - axis_count_])
                                      : classify_branch(branch, axis));
      }
    }
  }

  Range classify_branch(int branch, const Axis& axis) {
    const Slot slot = job_->space.slot_of_branch(branch);
    const Bitboard squares = job_->threats.of(slot).squares;
    Range range = new_range();
    // Jumps to one board come in runs, and most leave that board's part in the threats unchanged.
    std::optional<Place> target;
    Set target_kills = none_;
    job_->watch.tick();
    for (const Jump& jump : job_->space.jumps_from(axis)) {
      const Move& move = jump.move;
      Set kills = departure_kills(jump);
      if (has_bit(squares, move.to.square)) {
        kills = kills | kills_of(slot, job_->multiverse.arrival(move), ply_after(move.to));
      } else if (squares != 0) {
        if (!target || !target->same_board(move.to)) {
          target = move.to;
          target_kills = kills_of(slot, job_->multiverse.board_at(move.to), ply_after(move.to));
        }
        kills = kills | target_kills;
      }
      add(range, kills, jump.head, job_->space.rewinds(span_, move, 0));
    }
    return range;
  }

  void prepare_memo() {
    constexpr int kMostBits = kWords == 1 ? 19 : 15;
    // To clear a large table would be most of the work of a single easy count.
    const int bits = std::min(
        axis_count_ + (job_->threats.count() > 0 ? std::clamp(axis_count_ + 1, 5, 7) : 4), kMostBits);
    if (memo_.size() < bit(bits)) memo_.resize(bit(bits));
    memo_shift_ = 64 - bits;
    generation_ += bit(32);
  }

  template <class Work>
  PYBOARD_INLINE Count remembered(const Set& left, const Set& bound, const Set& alive, int phase, Work work) {
    const std::uint64_t tag = generation_ + static_cast<unsigned>(phase);
    Memo& memo = memo_[alive.hash(bound.hash(left.hash(static_cast<unsigned>(phase)))) >> memo_shift_];
    if (memo.tag == tag && memo.left == left && memo.bound == bound && memo.alive == alive) return memo.count;
    if (--budget_ < 0) return 0;
    job_->watch.tick();
    const Count count = work();
    memo = {left, bound, alive, tag, count};
    return count;
  }

  // Whether a live threat is beyond the reach of every slot that is still open.
  PYBOARD_INLINE bool is_lost(const Set& left, Set alive) const {
    if (alive.empty()) return false;
    left.for_each([&](int axis) { alive = alive - axes_[axis].threats; });
    return !alive.empty();
  }

  // The turns that go on from `made` branches. A `targeted` axis has had a branch land on it, so it is played
  // before that one, and by a move that does not branch.
  Count with_more_branches(const Set& left, const Set& targeted, const Set& alive, int made, bool rewound) {
    const Set alive_if_closed = alive - later_threats_[made];
    const auto if_closed = [&] {
      if (made < span_.fewest) return Count{0};
      return without_branches(left, rewound ? targeted : targeted | (required_ & left), alive_if_closed);
    };
    const Set sources = left - targeted;
    if (made == span_.most || sources.empty()) return if_closed();
    if (is_lost(left, alive_if_closed)) return 0;
    return remembered(left, targeted, alive, 2 * span_.fewest + (rewound ? 2 : 1), [&] {
      Count total = if_closed();
      const bool may_rewind = made < job_->space.active_branches();
      sources.for_each([&](int source) {
        Set rest = left;
        rest.remove(source);
        for (const Class& branch : classes(branches_[made * axis_count_ + source])) {
          Set now_targeted = targeted;
          if (branch.partner != kNoSlot && rest.has(branch.partner)) now_targeted.add(branch.partner);
          const Count ways = with_more_branches(rest, now_targeted, alive - branch.kills, made + 1,
                                                rewound || (may_rewind && branch.rewinds));
          total = exact_sum(total, exact_product(branch.size, ways));
        }
      });
      return total;
    });
  }

  // The ways to finish with steps and hops alone, playing at least the `bound` axes.
  Count without_branches(const Set& left, const Set& bound, const Set& alive) {
    if (left.empty()) return alive.empty() ? 1 : 0;
    const int first = left.lowest();
    const AxisClasses& axis = axes_[first];
    Set rest = left;
    rest.remove(first);
    if (rest.empty()) {
      Count total = !bound.has(first) && (alive - axis.threats).empty() ? 1 : 0;
      for (const Class& step : classes(axis.steps)) total += (alive - step.kills).empty() ? step.size : 0;
      return total;
    }
    if (is_lost(left, alive)) return 0;
    return remembered(left, bound, alive, 0, [&] {
      const Set rest_bound = bound & rest;
      Count total = bound.has(first) ? 0 : without_branches(rest, rest_bound, alive - axis.threats);
      for (const Class& step : classes(axis.steps)) {
        total = exact_sum(total,
                          exact_product(step.size, without_branches(rest, rest_bound, alive - step.kills)));
      }
      for (const Class& hop : classes(axis.hops)) {
        if (!rest.has(hop.partner)) continue;
        Set others = rest;
        others.remove(hop.partner);
        total = exact_sum(
            total, exact_product(hop.size, without_branches(others, bound & others, alive - hop.kills)));
      }
      return total;
    });
  }

  const TallyJob* job_ = nullptr;
  std::int64_t budget_ = 0;
  int axis_count_ = 0;
  Span span_{};
  Set none_, required_;
  std::vector<Class> classes_;
  std::vector<AxisClasses> axes_;
  std::vector<Range> branches_;
  std::vector<Set> later_threats_;
  std::vector<Memo> memo_;
  std::uint64_t generation_ = 0;  // in the top half of a tag, so that nothing outlives one count
  int memo_shift_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
