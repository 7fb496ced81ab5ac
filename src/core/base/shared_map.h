// A fixed-size map from 64-bit keys to 64-bit values that threads share without locks. It may forget.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "base/error.h"

namespace pyboard {

class SharedMap {
 public:
  explicit SharedMap(std::int64_t megabytes);

  // Hides every entry at once. No search may be running.
  void clear() { salt_ += 0x9e3779b97f4a7c15; }

  std::optional<std::uint64_t> find(std::uint64_t key) const {
    const Pair& pair = pair_of(key);
    const std::uint64_t value = pair.value.load(std::memory_order_relaxed);
    if ((pair.check.load(std::memory_order_relaxed) ^ value ^ salt_) != key) return std::nullopt;
    return value;
  }

  void store(std::uint64_t key, std::uint64_t value) {
    Pair& pair = pair_of(key);
    pair.value.store(value, std::memory_order_relaxed);
    pair.check.store(key ^ value ^ salt_, std::memory_order_relaxed);
  }

 private:
  // `check` includes the value, so a pair that two threads tore apart matches no key.
  struct Pair {
    std::atomic<std::uint64_t> check, value;
  };
  struct Free {
    void operator()(Pair* pairs) const { std::free(pairs); }
  };

  Pair& pair_of(std::uint64_t key) const { return pairs_.get()[key & mask_]; }

  std::unique_ptr<Pair, Free> pairs_;
  std::uint64_t mask_ = 0;
  std::uint64_t salt_ = 0x2545f4914f6cdd1d;
};

}  // namespace pyboard
