// Each seat's chance of winning, in integers, so that a search takes the same course on every machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "game/seat.h"

namespace pyboard::PYBOARD_PATH::search {

// By seat. Only a proof has a share of 0 or kCertain.
using Shares = std::array<std::int32_t, kMostSeats>;
inline constexpr std::int32_t kCertain = 1 << 30;

// By seat. A chance is proportional to e to the power of a strength.
using Strengths = std::array<std::int64_t, kMostSeats>;

inline Shares doubted(Shares shares) {
  for (std::int32_t& share : shares) share = std::clamp(share, 1, kCertain - 1);
  return shares;
}

// A strength of 1.0 is 2 to the kBits.
template <int kBits>
Shares shares_of(const Strengths& strengths, int seats) {
  constexpr int kSteps = 1024;  // in a halving
  constexpr int kStepsInOne = 1477;
  static constexpr auto kFallen = [] {
    constexpr std::uint64_t kOneStep = 4292061010;  // 2 to the power of 32 - 1 / kSteps
    std::array<std::int32_t, kSteps> fallen{kCertain};
    for (std::size_t step = 1; step < kSteps; ++step)
      fallen[step] = static_cast<std::int32_t>(static_cast<std::uint64_t>(fallen[step - 1]) * kOneStep >> 32);
    return fallen;
  }();
  const std::int64_t strongest = *std::max_element(strengths.begin(), strengths.begin() + seats);
  Shares shares{};
  std::int64_t total = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const auto steps = static_cast<int>(
        std::min<std::int64_t>((strongest - strengths[seat]) * kStepsInOne >> kBits, 30 * kSteps));
    total += shares[seat] = kFallen[steps % kSteps] >> steps / kSteps;
  }
  for (int seat = 0; seat < seats; ++seat)
    shares[seat] = static_cast<std::int32_t>(std::int64_t{shares[seat]} * kCertain / total);
  return doubted(shares);
}

class MeanShares {
 public:
  void add(const Shares& shares) {
    for (int seat = 0; seat < kMostSeats; ++seat) sums_[seat] += shares[seat];
    ++count_;
  }

  // Rounding never makes a proof.
  Shares mean() const {
    Shares shares{};
    for (int seat = 0; seat < kMostSeats; ++seat)
      shares[seat] = sums_[seat] == 0 ? 0 : std::max(1, static_cast<std::int32_t>(sums_[seat] / count_));
    return shares;
  }

 private:
  std::array<std::int64_t, kMostSeats> sums_{};
  int count_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
