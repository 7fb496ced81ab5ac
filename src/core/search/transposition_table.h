// What searches have learned about positions. Their threads share it.
#pragma once

#include <array>

#include "base/shared_map.h"
#include "search/score.h"

namespace pyboard {

// A move boiled down to 12 bits, never 0. Two moves may share one: it only ever affects their order.
using Digest = std::uint16_t;
inline constexpr int kDigests = 4096;

// A table entry. Bits 0-15 are the score, 16-23 the depth, 24-25 the bound, and 28-63 three digests.
struct Entry {
  enum Bound : std::uint8_t { kAtLeast = 1, kAtMost, kExact };
  int score = 0, depth = 0;
  unsigned bound = 0;
  std::array<Digest, 3> moves{};

  // Mates are stored as distances from this node.
  static int shifted(int score, int plies) {
    return score > kProven ? score + plies : score < -kProven ? score - plies : score;
  }

  std::uint64_t packed(int ply) const {
    std::uint64_t word =
        static_cast<std::uint16_t>(shifted(score, ply)) | static_cast<unsigned>(depth) << 16 | bound << 24;
    for (int i = 0; i < 3; ++i) word |= std::uint64_t{moves[i]} << (28 + 12 * i);
    return word;
  }

  static Entry unpacked(std::uint64_t word, int ply) {
    const auto digest = [&](int i) { return static_cast<Digest>((word >> (28 + 12 * i)) % kDigests); };
    return {shifted(static_cast<std::int16_t>(word), -ply),
            static_cast<int>((word >> 16) & 255),
            static_cast<unsigned>(word >> 24) & 3,
            {digest(0), digest(1), digest(2)}};
  }
};

class TranspositionTable {
 public:
  explicit TranspositionTable(std::int64_t megabytes) : entries_(megabytes) {}

  void clear() { entries_.clear(); }
  // An entry with no bound, where nothing is known.
  Entry find(std::uint64_t key, int ply) const {
    return Entry::unpacked(entries_.find(key).value_or(0), ply);
  }
  void store(std::uint64_t key, const Entry& entry, int ply) { entries_.store(key, entry.packed(ply)); }

 private:
  SharedMap entries_;
};

}  // namespace pyboard
