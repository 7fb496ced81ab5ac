// A set of 128 cells in two words, which every compiler has.
#pragma once

#include "base/bits.h"

namespace pyboard::PYBOARD_PATH {

template <class Member>
struct Bitboard128 {
  std::uint64_t low = 0, high = 0;

  static constexpr Bitboard128 of(Member index) {
    const std::uint64_t in_high = static_cast<unsigned>(index) >> 6;
    return {(in_high ^ 1) << (index & 63), in_high << (index & 63)};
  }

  constexpr bool operator==(const Bitboard128&) const = default;
  constexpr Bitboard128 operator&(Bitboard128 other) const { return {low & other.low, high & other.high}; }
  constexpr Bitboard128 operator|(Bitboard128 other) const { return {low | other.low, high | other.high}; }
  constexpr Bitboard128 operator^(Bitboard128 other) const { return {low ^ other.low, high ^ other.high}; }
  constexpr Bitboard128 operator-(Bitboard128 other) const { return {low & ~other.low, high & ~other.high}; }
  constexpr Bitboard128& operator|=(Bitboard128 other) { return *this = *this | other; }
  constexpr Bitboard128& operator^=(Bitboard128 other) { return *this = *this ^ other; }

  constexpr bool any() const { return (low | high) != 0; }
  constexpr bool has(Member index) const { return has_bit(index < 64 ? low : high, index & 63); }
  constexpr int count() const { return count_bits(low) + count_bits(high); }
  constexpr Member lowest() const { return Member(low != 0 ? lowest_bit(low) : 64 + lowest_bit(high)); }

  // A range-for visits the members from the lowest.
  constexpr Bitboard128 begin() const { return *this; }
  static constexpr Bitboard128 end() { return {}; }
  constexpr Member operator*() const { return lowest(); }
  constexpr void operator++() {
    high &= high - (low == 0 ? 1 : 0);
    low &= low - 1;
  }
};

}  // namespace pyboard::PYBOARD_PATH
