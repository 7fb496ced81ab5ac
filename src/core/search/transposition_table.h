// What searches have learned about positions. Their threads share it without locks.
#pragma once

#include <array>
#include <atomic>
#include <cstring>

#include "base/intrinsics.h"
#include "base/zeroed_table.h"
#include "search/score.h"

namespace pyboard {

// A turn in the game's own code, or as much of it as fits. The game checks it before use. All zero is none.
using Hint = std::array<std::uint16_t, 10>;

struct Entry {
  enum Bound : std::uint8_t { kAtLeast = 1, kAtMost, kExact };
  int score = 0, depth = 0;
  unsigned bound = 0;  // none where nothing is known
  Hint hint{};
};

class TranspositionTable {
 public:
  explicit TranspositionTable(std::int64_t megabytes) : buckets_(megabytes) {}

  // Neither may be called while a search is running. Clearing hides every entry at once.
  void clear() {
    salt_ += 0x9e3779b97f4a7c15;
    first_age_ = ++age_;
  }
  void begin_search() { ++age_; }

  void prefetch(std::uint64_t key) const { prefetch_line(&buckets_[key]); }

  Entry find(std::uint64_t key, int ply) const {
    for (const Cell& cell : buckets_[key].cells) {
      const Words words = cell.load();
      if (key_of(words) != key) continue;
      const Packed packed = unpack(words);
      return {shifted(packed.score, -ply), packed.depth, packed.bound, packed.hint};
    }
    return {};
  }

  void store(std::uint64_t key, const Entry& entry, int ply) {
    std::array<Cell, 2>& cells = buckets_[key].cells;
    const int place = worth(cells[1].load(), key) < worth(cells[0].load(), key) ? 1 : 0;
    const Packed packed{entry.hint, static_cast<std::int16_t>(shifted(entry.score, ply)),
                        static_cast<std::uint8_t>(entry.depth), static_cast<std::uint8_t>(entry.bound & 3),
                        static_cast<std::uint8_t>(age_ & kAges)};
    Words words{};
    std::memcpy(&words[1], &packed, sizeof(packed));
    words[0] = key_of(words) ^ key;
    cells[place].store(words);
  }

 private:
  static constexpr unsigned kAges = 63;

  struct Packed {
    Hint hint;
    std::int16_t score;
    std::uint8_t depth;
    std::uint8_t bound : 2, age : 6;
  };
  // The first word is the key mixed with the others, so a cell that two threads tore apart matches no key.
  using Words = std::array<std::uint64_t, 4>;
  static_assert(sizeof(Packed) == 3 * sizeof(std::uint64_t));

  struct Cell {
    std::array<std::atomic<std::uint64_t>, 4> words;

    Words load() const {
      Words copy;
      for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = words[i].load(std::memory_order_relaxed);
      return copy;
    }
    void store(const Words& copy) {
      for (std::size_t i = 0; i < copy.size(); ++i) words[i].store(copy[i], std::memory_order_relaxed);
    }
  };
  struct alignas(64) Bucket {
    std::array<Cell, 2> cells;
  };

  // Mates are stored as distances from this node.
  static int shifted(int score, int plies) {
    return score > kDecisive ? score + plies : score < -kDecisive ? score - plies : score;
  }

  static Packed unpack(const Words& words) {
    Packed packed;
    std::memcpy(&packed, &words[1], sizeof(packed));
    return packed;
  }
  std::uint64_t key_of(const Words& words) const {
    return words[0] ^ words[1] ^ std::rotl(words[2], 21) ^ std::rotl(words[3], 43) ^ salt_;
  }

  // The cell that is worth less makes room.
  int worth(const Words& words, std::uint64_t key) const {
    constexpr int kEmpty = -1000, kDepthsAnAge = 3;
    if (key_of(words) == key) return 2 * kEmpty;
    const Packed packed = unpack(words);
    const unsigned searches_ago = (age_ - packed.age) & kAges;
    if (packed.bound == 0 || searches_ago > age_ - first_age_) return kEmpty;
    return packed.depth - kDepthsAnAge * static_cast<int>(searches_ago);
  }

  ZeroedTable<Bucket> buckets_;
  std::uint64_t salt_ = 0x2545f4914f6cdd1d;
  unsigned age_ = 0, first_age_ = 0;
};

}  // namespace pyboard
