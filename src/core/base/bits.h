#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/intrinsics.h"

namespace pyboard::PYBOARD_PATH {

constexpr std::uint64_t bit(int index) { return std::uint64_t{1} << index; }
constexpr int count_bits(std::uint64_t word) { return std::popcount(word); }
constexpr int lowest_bit(std::uint64_t word) { return std::countr_zero(word); }
constexpr bool several_bits(std::uint64_t word) { return (word & (word - 1)) != 0; }
constexpr bool has_bit(std::uint64_t word, int index) { return ((word >> index) & 1) != 0; }

// `for (int index : Bits{word})` visits the set bits from the lowest.
template <class Member>
struct BitsOf {
  std::uint64_t word;
  constexpr BitsOf begin() const { return *this; }
  static constexpr BitsOf end() { return {0}; }
  constexpr bool operator!=(BitsOf other) const { return word != other.word; }
  constexpr Member operator*() const { return Member(lowest_bit(word)); }
  constexpr void operator++() { word &= word - 1; }
};
using Bits = BitsOf<int>;

}  // namespace pyboard::PYBOARD_PATH
