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

  std::map<int, const SlotUses::Threat*> wholes;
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
      add(start_, number(needs));
    } else {
      wholes.emplace(number(needs), threat);
    }
  }
  for (const auto& [whole, threat] : wholes) {
    if (is_harmless(start_, whole)) continue;
    int first_need = 0;
    for (const SlotUses::Part& part : *threat) {
      watch.tick();
      SlotKinds& slot = slots_[part.slot];
      const int rest = without(whole, first_need);
      for (int kind = 0; kind < length(slot.examples); ++kind) {
        if (part.values->has(slot.examples[kind])) slot.begun[kind].push_back(rest);
      }
      first_need += slot.end - slot.begin;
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

int OpenThreats::number(const std::vector<Need>& needs) {
  const auto [known, is_new] = rest_numbers_.try_emplace(needs, length(rests_));
  if (is_new) {
    rests_.push_back(
        {needs, std::ranges::count_if(needs, &Need::ends_slot) == 1, std::vector<int>(needs.size(), -1)});
  }
  return known->second;
}

PYBOARD_INLINE int OpenThreats::without(int rest, int first_need) {
  if (rests_[rest].shorter[first_need] < 0) [[unlikely]] {
    std::vector<Need> needs = rests_[rest].needs;
    const auto first = needs.begin() + first_need;
    needs.erase(first, std::ranges::find_if(first, needs.end(), &Need::ends_slot) + 1);
    const int shorter = number(needs);
    rests_[rest].shorter[first_need] = shorter;
  }
  return rests_[rest].shorter[first_need];
}

PYBOARD_INLINE void OpenThreats::add(State& state, int rest) const {
  if (rests_[rest].has_one_slot) {
    for (const Need& need : rests_[rest].needs) state[need.word] |= need.kinds;
  } else {
    state.push_back(static_cast<std::uint64_t>(rest));
  }
}

// Whether it needs of some slot only what is forbidden there anyway.
PYBOARD_INLINE bool OpenThreats::is_harmless(const State& state, int rest) const {
  std::uint64_t allowed = 0;
  for (const Need& need : rests_[rest].needs) {
    allowed |= need.kinds & ~state[need.word];
    if (!need.ends_slot) continue;
    if (allowed == 0) return true;
    allowed = 0;
  }
  return false;
}

bool OpenThreats::fill(State& state, Slot slot, int kind) {
  if (!follows(slot)) return true;
  if (forbids(state, slot, kind)) return false;
  const SlotKinds& filled = slots_[slot];
  const auto first_rest = [&] { return state.begin() + length(start_); };
  earlier_.assign(first_rest(), state.end());
  state.resize(start_.size());
  for (const std::uint64_t each : earlier_) {
    const int rest = static_cast<int>(each);
    const std::vector<Need>& needs = rests_[rest].needs;
    const auto here = std::ranges::find(needs, filled.begin, &Need::word);
    if (here == needs.end()) {
      state.push_back(each);
    } else if (has_bit(here[kind / 64].kinds, kind % 64)) {
      add(state, without(rest, static_cast<int>(here - needs.begin())));
    }
  }
  for (const int rest : filled.begun[kind]) add(state, rest);
  std::fill(state.begin() + filled.begin, state.begin() + filled.end, ~std::uint64_t{0});
  const auto harmless = [&](std::uint64_t rest) { return is_harmless(state, static_cast<int>(rest)); };
  state.erase(std::remove_if(first_rest(), state.end(), harmless), state.end());
  std::sort(first_rest(), state.end());
  state.erase(std::unique(first_rest(), state.end()), state.end());
  return true;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
