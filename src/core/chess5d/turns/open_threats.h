// What the slots filled so far forbid of the others, in a form that is the same for as many fillings as can
// be.
//
// The values of a slot that all threats treat alike are one *kind*. A state has a mask of the forbidden kinds
// of each slot, and then the *rests*: what is left of each threat that has begun and needs two or more other
// slots. A filled slot has every kind forbidden. Kind 0, which includes the empty slot, is forbidden for no
// other.
#pragma once

#include <map>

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
  // False when the kind is forbidden, or the slot is already filled.
  bool fill(State& state, Slot slot, int kind);

 private:
  struct SlotKinds {
    int begin = 0, end = 0;               // its words in a state
    std::vector<int> kinds, examples;     // by value, and a value for each kind
    std::vector<std::vector<int>> begun;  // by kind: the rests of the threats that it begins
  };
  // The kinds that a threat needs, in one word of a state. A slot has one for each of its words.
  struct Need {
    int word;
    bool ends_slot;
    std::uint64_t kinds;
    auto operator<=>(const Need&) const = default;
  };
  struct Rest {
    std::vector<Need> needs;
    bool has_one_slot;
    std::vector<int>
        shorter;  // by the first need of a slot: the rest without that slot, or -1 until it is met
  };

  void find_kinds(const SlotUses& uses, Slot slot, const std::vector<const ValueSet*>& needed, Watch& watch);
  int number(const std::vector<Need>& needs);
  int without(int rest, int first_need);
  void add(State& state, int rest) const;
  bool is_harmless(const State& state, int rest) const;

  std::vector<SlotKinds> slots_;
  std::vector<Rest> rests_;
  std::map<std::vector<Need>, int> rest_numbers_;
  State start_ = {0};
  State earlier_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
