// What has been proved and refuted of the positions in which the attacker moves. It may forget.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/sweeper.h"

namespace pyboard::PYBOARD_PATH::search {

// A line of play that ends in mate, with the longest defence that its proof met. Lines share their ends.
template <class Turn>
struct MatingLine {
  using Pointer = std::shared_ptr<const MatingLine>;

  static Pointer make(Turn turn, Pointer rest) {
    const int plies = 1 + plies_of(rest);
    return std::make_shared<MatingLine>(MatingLine{std::move(turn), std::move(rest), plies});
  }
  static int plies_of(const Pointer& line) { return line ? line->plies : 0; }
  int attacks() const { return (plies + 1) / 2; }

  Turn turn;
  Pointer rest;
  int plies;
};

template <class Turn>
class MateTable {
 public:
  struct Entry {
    std::uint64_t key = 0;
    int no_mate_within = 0;
    typename MatingLine<Turn>::Pointer mate;
  };

  MateTable() = default;
  MateTable(const MateTable&) = delete;
  ~MateTable() {
    if (entries_.size() > kMostFreedAtOnce)
      sweep_away(std::make_shared<std::vector<Entry>>(std::move(entries_)));
  }

  const Entry* find(std::uint64_t key) const {
    const Entry& entry = entries_[key & (entries_.size() - 1)];
    return entry.key == key ? &entry : nullptr;
  }

  // The position's entry, or else a blank one.
  Entry& entry(std::uint64_t key) {
    if (++stores_ > entries_.size() / 4 && entries_.size() < kMostEntries) grow();
    Entry& found = entries_[key & (entries_.size() - 1)];
    if (found.key != key) found = {key, 0, nullptr};
    return found;
  }

 private:
  static constexpr std::size_t kMostEntries = std::size_t{1} << 19, kMostFreedAtOnce = 1 << 15;

  void grow() {
    std::vector<Entry> old(4 * entries_.size());
    old.swap(entries_);
    for (Entry& each : old) {
      if (each.key != 0) entries_[each.key & (entries_.size() - 1)] = std::move(each);
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(128);
  std::size_t stores_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
