// A fixed-size map from 64-bit keys to 64-bit values that threads share without locks. It may forget.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "base/zeroed_table.h"

namespace pyboard {

class SharedMap {
 public:
  explicit SharedMap(std::int64_t megabytes) : pairs_(megabytes) {}

  std::optional<std::uint64_t> find(std::uint64_t key) const {
    const Pair& pair = pairs_[key];
    const std::uint64_t value = pair.value.load(std::memory_order_relaxed);
    if ((pair.check.load(std::memory_order_relaxed) ^ value) != key) return std::nullopt;
    return value;
  }

  void store(std::uint64_t key, std::uint64_t value) {
    Pair& pair = pairs_[key];
    pair.value.store(value, std::memory_order_relaxed);
    pair.check.store(key ^ value, std::memory_order_relaxed);
  }

 private:
  // `check` includes the value, so a pair that two threads tore apart matches no key.
  struct Pair {
    std::atomic<std::uint64_t> check, value;
  };

  ZeroedTable<Pair> pairs_;
};

}  // namespace pyboard
