// Some of the numbers below a count, as one bit each.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/bits.h"

namespace pyboard::PYBOARD_PATH {

class ValueSet {
 public:
  template <class Test>
  ValueSet(int count, Test has) : words_((static_cast<std::size_t>(count) + 63) / 64) {
    for (int value = 0; value < count; ++value) words_[value / 64] |= has(value) ? bit(value % 64) : 0;
  }

  bool has(int value) const { return has_bit(words_[value / 64], value % 64); }
  bool empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }
  std::span<const std::uint64_t> words() const { return words_; }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace pyboard::PYBOARD_PATH
