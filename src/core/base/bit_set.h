// Sets of small numbers with one interface: in a fixed number of words, or in as many as it takes.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <type_traits>
#include <vector>

#include "base/bits.h"

namespace pyboard::PYBOARD_PATH {

inline constexpr std::size_t kAnyWords = 0;

// Two sets that meet in an operation have the same capacity.
template <std::size_t kWords>
class BitSet {
 public:
  BitSet() = default;
  explicit BitSet([[maybe_unused]] int capacity) {
    if constexpr (kWords == kAnyWords) words_.resize(static_cast<std::size_t>(capacity) / 64 + 1);
  }

  // Arrays would be compared by a call of `memcmp`.
  PYBOARD_INLINE bool operator==(const BitSet& other) const {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) differences |= words_[i] ^ other.words_[i];
    return differences == 0;
  }
  bool has(int member) const { return has_bit(words_[word_of(member)], member & 63); }
  void add(int member) { words_[word_of(member)] |= bit(member & 63); }
  void remove(int member) { words_[word_of(member)] &= ~bit(member & 63); }

  bool empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }

  BitSet operator|(BitSet other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) other.words_[i] |= words_[i];
    return other;
  }
  BitSet operator&(BitSet other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) other.words_[i] &= words_[i];
    return other;
  }
  BitSet operator-(BitSet other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) other.words_[i] = words_[i] & ~other.words_[i];
    return other;
  }

  // Requires a member.
  int lowest() const {
    assert(!empty());
    std::size_t i = 0;
    if constexpr (kWords != 1) {
      while (words_[i] == 0) ++i;
    }
    return static_cast<int>(64 * i) + lowest_bit(words_[i]);
  }

  template <class Visit>
  PYBOARD_INLINE void for_each(Visit visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (const int index : Bits{words_[i]}) visit(static_cast<int>(64 * i) + index);
    }
  }

  // The top bits are the best mixed.
  std::uint64_t hash(std::uint64_t seed) const {
    for (const std::uint64_t word : words_) seed = (std::rotl(seed, 23) ^ word) * 0x9e3779b97f4a7c15;
    return seed;
  }

 private:
  static std::size_t word_of(int member) { return kWords == 1 ? 0 : static_cast<std::size_t>(member) / 64; }

  std::conditional_t<kWords == kAnyWords, std::vector<std::uint64_t>, std::array<std::uint64_t, kWords>>
      words_{};
};

}  // namespace pyboard::PYBOARD_PATH
