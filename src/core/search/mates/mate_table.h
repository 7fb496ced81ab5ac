// What has been proved and refuted of the positions in which the attacker moves. The threads of a
// search share it, with a lock for each of its shards. It may forget.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>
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
  void write(std::vector<Turn>& turns) const {
    for (const MatingLine* step = this; step != nullptr; step = step->rest.get()) turns.push_back(step->turn);
  }

  Turn turn;
  Pointer rest;
  int plies;
};

template <class Turn>
class MateTable {
 public:
  using Mate = typename MatingLine<Turn>::Pointer;

  struct Entry {
    std::uint64_t key = 0;
    int no_mate_within = 0;
    Mate mate;
  };

  explicit MateTable(int threads)
      : shards_(threads == 1 ? 1 : std::min(kMostShards, std::bit_ceil(kShardsAThread * threads))) {}
  MateTable(const MateTable&) = delete;
  ~MateTable() {
    if (shards_[0].entries.size() * shards_.size() > kMostFreedAtOnce)
      sweep_away(std::make_shared<std::vector<Shard>>(std::move(shards_)));
  }

  // Gives a blank entry for a position that it does not know.
  Entry find(std::uint64_t key) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    if (shard.entries.empty()) return {};
    const Entry& entry = place_of(key, shard.entries);
    return entry.key == key ? entry : Entry();
  }

  void add_mate(std::uint64_t key, const Mate& mate) {
    change(key, [&](Entry& entry) {
      if (!entry.mate || mate->plies < entry.mate->plies) entry.mate = mate;
    });
  }
  void add_refutation(std::uint64_t key, int turns) {
    change(key, [&](Entry& entry) { entry.no_mate_within = std::max(entry.no_mate_within, turns); });
  }

  // The threads tell each other of their mates at the root. The count of those is cheap to watch.
  void announce(const Mate& mate) {
    const std::lock_guard lock(news_mutex_);
    if (announced_ && announced_->plies <= mate->plies) return;
    announced_ = mate;
    ++announcements_;
  }
  Mate announced() {
    const std::lock_guard lock(news_mutex_);
    return announced_;
  }
  int announcements() const { return announcements_.load(std::memory_order_relaxed); }

 private:
  static constexpr std::size_t kLeastEntries = 128, kMostEntries = std::size_t{1} << 19,
                               kMostFreedAtOnce = 1 << 15;
  static constexpr std::size_t kShardsAThread = 8, kMostShards = 256;
  static constexpr std::size_t kProbes = 8;

  struct Shard {
    std::mutex mutex;
    std::vector<Entry> entries;
    std::size_t used = 0;
  };

  Shard& shard_of(std::uint64_t key) { return shards_[(key >> 48) & (shards_.size() - 1)]; }

  // Linear probing finds the key's own entry, or else an empty one, or else one to give up.
  static Entry& place_of(std::uint64_t key, std::vector<Entry>& entries) {
    const auto at = [&](std::size_t step) -> Entry& { return entries[(key + step) & (entries.size() - 1)]; };
    for (std::size_t step = 0; step < kProbes; ++step) {
      if (at(step).key == key || at(step).key == 0) return at(step);
    }
    return at((key >> 32) % kProbes);
  }

  template <class Change>
  void change(std::uint64_t key, Change change) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    if (shard.used >= shard.entries.size() / 4 && shard.entries.size() < kMostEntries / shards_.size())
      grow(shard.entries);
    Entry& entry = place_of(key, shard.entries);
    if (entry.key != key) {
      entry = {key, 0, nullptr};
      ++shard.used;
    }
    change(entry);
  }

  void grow(std::vector<Entry>& entries) const {
    std::vector<Entry> old(std::clamp(4 * entries.size(), kLeastEntries, kMostEntries / shards_.size()));
    old.swap(entries);
    for (Entry& each : old) {
      if (each.key != 0) place_of(each.key, entries) = std::move(each);
    }
  }

  std::vector<Shard> shards_;
  std::mutex news_mutex_;
  Mate announced_;
  std::atomic<int> announcements_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
