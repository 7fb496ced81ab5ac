// What the slots filled so far forbid of the others, in a form that is the same for as many fillings as can
// be.
//
// The values of a slot that all threats treat alike are one *kind*. A state has a mask of the forbidden kinds
// of each slot, and then the *rests*: what is left of each threat that has begun and needs two or more other
// slots. A filled slot has every kind forbidden. Kind 0, which includes the empty slot, is forbidden for no
// other.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "base/row_pool.h"
#include "chess5d/turns/slot_uses.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class OpenThreats {
 public:
  using State = std::vector<std::uint64_t>;

  // For the threats among branches alone, or for all others. The latter also follows which axes are filled.
  // The first word of a state is the caller's.
  OpenThreats(const SlotUses& uses, bool among_branches, Watch& watch);

  const State& start() const { return start_; }
  bool follows(Slot slot) const { return slots_[slot].begin != slots_[slot].end; }
  int kind_of(Slot slot, int value) const { return slots_[slot].kinds[value]; }
  bool forbids(RowPool::Row state, Slot slot, int kind) const {
    return has_bit(state[slots_[slot].begin + kind / 64], kind % 64);
  }
  bool is_filled(RowPool::Row state, Slot slot) const { return forbids(state, slot, 0); }
  // False when the kind is forbidden, or the slot is already filled. Several threads may call it at once,
  // each with a `spare` of its own to work in.
  bool fill(State& state, Slot slot, int kind, State& spare);

 private:
  struct Rest;
  struct SlotKinds {
    int begin = 0, end = 0;                       // its words in a state
    std::vector<int> kinds, examples;             // by value, and a value for each kind
    std::vector<std::vector<const Rest*>> begun;  // by kind: the rests of the threats that it begins
  };
  // The kinds that a threat needs, in one word of a state. A slot has one for each of its words.
  struct Need {
    int word;
    bool ends_slot;
    std::uint64_t kinds;
    auto operator<=>(const Need&) const = default;
  };
  // A state holds its address.
  struct Rest {
    std::span<const Need> needs;
    std::uint64_t words = 0;  // those of its needs, by the low six bits of their numbers
    bool has_one_slot = false;
    // By the first need of a slot: the rest without that slot, once it has been met.
    mutable std::vector<std::atomic<const Rest*>> shorter;
  };

  void find_kinds(const SlotUses& uses, Slot slot, const std::vector<const ValueSet*>& needed, Watch& watch);
  const Rest& rest_of(const std::vector<Need>& needs);
  const Rest& without(const Rest& rest, int first_need);
  static bool is_harmless(const State& state, const Rest& rest);

  std::vector<SlotKinds> slots_;
  std::map<std::vector<Need>, Rest> rests_;
  std::mutex rests_mutex_;
  State start_ = {0};
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
