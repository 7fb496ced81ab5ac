// The ways to fill each slot, numbered, and which of them each possible threat needs. The clause solver and
// the census both work on these numbers alone.
#pragma once

#include <deque>

#include "base/value_set.h"
#include "base/watch.h"
#include "chess5d/turns/turn_space.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// One way to play an axis. The board that a piece leaves is the same wherever it lands, so a departure has no
// target.
struct Use {
  enum Kind : std::uint8_t { kSkip, kStep, kHopOut, kHopIn, kLeave };
  Kind kind;
  Move move;
  Slot partner;  // a hop's other axis
  bool operator==(const Use&) const = default;
};

// Value 0 leaves a slot empty. An axis's other values are its uses, and a branch's are the jumps, from 1.
class SlotUses {
 public:
  struct Part {
    Slot slot;
    const ValueSet* values;
  };
  // A turn is unsafe when every one of these slots has one of its values. They are in rising order.
  using Threat = std::vector<Part>;

  // Throws FormulaTooLarge rather than take much more than `most_bytes`.
  SlotUses(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch,
           std::int64_t most_bytes = INT64_MAX);

  int axis_count() const { return length(uses_); }
  int branch_count() const { return branch_count_; }
  int value_count(Slot slot) const { return slot < axis_count() ? length(uses_[slot]) : 1 + jump_count_; }
  const std::vector<Use>& of(Slot axis) const { return uses_[axis]; }
  // The value that its source takes when `move` hops to `head`, or branches where that is kNoSlot.
  int departure(Slot source, const Move& move, Slot head) const;
  const std::vector<Threat>& threats() const { return threats_; }

 private:
  void find_threats(const Multiverse& multiverse, const TurnSpace& space, Watch& watch,
                    std::int64_t most_bytes);

  std::vector<std::vector<Use>> uses_;
  int branch_count_, jump_count_;
  std::deque<ValueSet> sets_;
  std::vector<Threat> threats_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
