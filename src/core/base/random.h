// Hashing and random numbers in plain integer arithmetic, so that every platform gets the same ones.
#pragma once

#include <cstdint>

namespace pyboard {

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

// SplitMix64's output function.
inline constexpr std::uint64_t kFirstMixer = 0xbf58476d1ce4e5b9, kSecondMixer = 0x94d049bb133111eb;
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * kFirstMixer;
  x = (x ^ (x >> 27)) * kSecondMixer;
  return x ^ (x >> 31);
}

constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  return mix(hash + kGoldenGamma * (value + 1));
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}
  std::uint64_t next() { return mix(state_ += kGoldenGamma); }
  int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }

 private:
  std::uint64_t state_;
};

}  // namespace pyboard
