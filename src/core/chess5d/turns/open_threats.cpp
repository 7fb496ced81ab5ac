#include "chess5d/turns/open_threats.h"

#include <set>

namespace pyboard::PYBOARD_PATH::chess5d {

OpenThreats::OpenThreats(const SlotUses& uses, bool among_branches, Watch& watch)
    : slots_(static_cast<std::size_t>(uses.axis_count() + uses.branch_count())) {
  std::vector<const SlotUses::Threat*> threats;
  std::vector<std::set<const ValueSet*>> needed(slots_.size());
  for (const SlotUses::Threat& threat : uses.threats()) {
    if ((threat[0].slot >= uses.axis_count()) != among_branches) continue;
    watch.tick();
    threats.push_back(&threat);
    for (const SlotUses::Part& part : threat) needed[part.slot].insert(part.values);
  }
  for (Slot slot{0}; slot < length(slots_); ++slot) {
    find_kinds(uses, slot, {needed[slot].begin(), needed[slot].end()}, watch);
    slots_[slot].begin = length(start_);
    if (!needed[slot].empty() || (!among_branches && slot < uses.axis_count()))
      start_.resize(start_.size() + (slots_[slot].examples.size() + 63) / 64);
    slots_[slot].end = length(start_);
  }

  std::map<const Rest*, const SlotUses::Threat*> wholes;
  for (const SlotUses::Threat* threat : threats) {
    watch.tick(length(*threat));
    std::vector<Need> needs;
    for (const SlotUses::Part& part : *threat) {
      const SlotKinds& slot = slots_[part.slot];
      const ValueSet kinds(length(slot.examples),
                           [&](int kind) { return part.values->has(slot.examples[kind]); });
      for (int word = slot.begin; word < slot.end; ++word)
        needs.push_back({word, word + 1 == slot.end, kinds.words()[word - slot.begin]});
    }
    if (threat->size() == 1) {
      for (const Need& need : needs) start_[need.word] |= need.kinds;
    } else {
      wholes.emplace(&rest_of(needs), threat);
    }
  }
  for (const auto& [whole, threat] : wholes) {
    if (is_harmless(start_, *whole)) continue;
    int first_need = 0;
    for (const SlotUses::Part& part : *threat) {
      watch.tick();
      SlotKinds& slot = slots_[part.slot];
      const Rest* rest = &without(*whole, first_need);
      for (int kind = 0; kind < length(slot.examples); ++kind) {
        if (part.values->has(slot.examples[kind])) slot.begun[kind].push_back(rest);
      }
      first_need += slot.end - slot.begin;
    }
  }
  for (SlotKinds& slot : slots_) {
    for (std::vector<const Rest*>& rests : slot.begun) {
      watch.tick(length(rests) / 16);
      std::ranges::sort(rests);
    }
  }
}

void OpenThreats::find_kinds(const SlotUses& uses, Slot slot, const std::vector<const ValueSet*>& needed,
                             Watch& watch) {
  SlotKinds& each = slots_[slot];
  RowPool signatures;
  for (int value = 0; value < uses.value_count(slot); ++value) {
    watch.tick(1 + length(needed) / 128);
    const ValueSet met(length(needed), [&](int index) { return needed[index]->has(value); });
    each.kinds.push_back(signatures.number(met.words()));
    if (each.kinds.back() == length(each.examples)) each.examples.push_back(value);
  }
  each.begun.resize(each.examples.size());
}

const OpenThreats::Rest& OpenThreats::rest_of(const std::vector<Need>& needs) {
  const std::lock_guard lock(rests_mutex_);
  const auto [known, is_new] = rests_.try_emplace(needs);
  Rest& rest = known->second;
  if (is_new) {
    rest.needs = known->first;
    for (const Need& need : needs) rest.words |= bit(need.word % 64);
    rest.has_one_slot = std::ranges::count_if(needs, &Need::ends_slot) == 1;
    rest.shorter = std::vector<std::atomic<const Rest*>>(needs.size());
  }
  return rest;
}

PYBOARD_INLINE const OpenThreats::Rest& OpenThreats::without(const Rest& rest, int first_need) {
  const Rest* shorter = rest.shorter[first_need].load(std::memory_order_acquire);
  if (shorter == nullptr) [[unlikely]] {
    std::vector<Need> needs(rest.needs.begin(), rest.needs.end());
    const auto first = needs.begin() + first_need;
    needs.erase(first, std::ranges::find_if(first, needs.end(), &Need::ends_slot) + 1);
    rest.shorter[first_need].store(shorter = &rest_of(needs), std::memory_order_release);
  }
  return *shorter;
}

// Whether it needs of some slot only what is forbidden there anyway.
PYBOARD_INLINE bool OpenThreats::is_harmless(const State& state, const Rest& rest) {
  std::uint64_t allowed = 0;
  bool harmless = false;
  for (const Need& need : rest.needs) {
    allowed |= need.kinds & ~state[need.word];
    harmless |= (allowed | std::uint64_t{!need.ends_slot}) == 0;
    allowed &= std::uint64_t{need.ends_slot} - 1;
  }
  return harmless;
}

bool OpenThreats::fill(State& state, Slot slot, int kind, State& spare) {
  if (!follows(slot)) return true;
  if (forbids(state, slot, kind)) return false;
  const SlotKinds& filled = slots_[slot];
  const std::size_t first_rest = start_.size();
  std::fill(state.begin() + filled.begin, state.begin() + filled.end, ~std::uint64_t{0});
  // Most threats that this could begin need a slot that is already filled, and a mask shows that at once.
  std::uint64_t closed = 0;
  if (first_rest <= 64) {
    for (const SlotKinds& each : slots_)
      closed |= each.begin != each.end ? (state[each.begin] & 1) << each.begin : 0;
  }

  // The new rests go to `spare`. An old one can have become harmless only where more is forbidden.
  spare.clear();
  std::uint64_t changed = 0;
  const auto add = [&](const Rest& rest) PYBOARD_INLINE_LAMBDA {
    if (!rest.has_one_slot) {
      spare.push_back(reinterpret_cast<std::uintptr_t>(&rest));
      return;
    }
    for (const Need& need : rest.needs) {
      changed |= std::uint64_t{(need.kinds & ~state[need.word]) != 0} << need.word % 64;
      state[need.word] |= need.kinds;
    }
  };
  const auto rest_at = [](std::uint64_t word) -> const Rest& {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a state is a row of plain words, so that it can be hashed
    return *reinterpret_cast<const Rest*>(static_cast<std::uintptr_t>(word));
  };
  std::size_t kept = first_rest;
  for (const std::uint64_t each : std::span(state).subspan(first_rest)) {
    const Rest& rest = rest_at(each);
    const auto here = has_bit(rest.words, filled.begin % 64)
                          ? std::ranges::find(rest.needs, filled.begin, &Need::word)
                          : rest.needs.end();
    if (here == rest.needs.end()) {
      state[kept++] = each;
    } else if (has_bit(here[kind / 64].kinds, kind % 64)) {
      add(without(rest, static_cast<int>(here - rest.needs.begin())));
    }
  }
  state.resize(kept);
  for (const Rest* rest : filled.begun[kind]) {
    if ((rest->words & closed) == 0) add(*rest);
  }

  const auto old_rests = [&] { return state.begin() + static_cast<std::ptrdiff_t>(first_rest); };
  if (changed != 0) {
    const auto is_spent = [&](std::uint64_t each) {
      return (rest_at(each).words & changed) != 0 && is_harmless(state, rest_at(each));
    };
    state.erase(std::remove_if(old_rests(), state.end(), is_spent), state.end());
  }
  std::erase_if(spare, [&](std::uint64_t each) { return is_harmless(state, rest_at(each)); });
  if (spare.empty()) return true;
  std::ranges::sort(spare);
  // The two sorted lists merge from their ends, in place.
  std::size_t old = state.size();
  state.resize(old + spare.size());
  for (std::size_t place = state.size(), fresh = spare.size(); fresh > 0;)
    state[--place] = old > first_rest && state[old - 1] > spare[fresh - 1] ? state[--old] : spare[--fresh];
  state.erase(std::unique(old_rests(), state.end()), state.end());
  return true;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
