// The work that the threads of a search have in hand, as in ABDADA. All threads walk the same tree, and each
// puts off what another has claimed. When nothing else is left it joins that thread, so none ever waits.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "base/random.h"
#include "base/small_vector.h"

namespace pyboard::PYBOARD_PATH::search {

class Claims {
 public:
  // A thread that works alone needs none.
  static std::unique_ptr<Claims> for_threads(int threads) {
    return threads > 1 ? std::make_unique<Claims>() : nullptr;
  }

  // Runs `work` unless another thread has claimed `key`, and returns whether it did.
  template <class Work>
  bool attempt(std::uint64_t key, Work work) {
    std::atomic<std::uint64_t>& slot = slots_[key % slots_.size()];
    std::uint64_t holder = 0;
    const bool claimed = slot.compare_exchange_strong(holder, key, std::memory_order_relaxed);
    if (holder == key) return false;
    // Work whose slot is taken goes unclaimed, and at worst is done twice. If it throws, the search is over.
    work();
    if (claimed) slot.store(0, std::memory_order_relaxed);
    return true;
  }

 private:
  std::array<std::atomic<std::uint64_t>, 4096> slots_{};
};

// Calls `work(index)` for each index below `count`, and last for those that other threads have claimed. `key`
// names the whole. With no claims, it keeps to the order.
template <class Work>
void divide(Claims* claims, std::uint64_t key, int count, Work work) {
  SmallVector<int, 16> put_off;
  for (int index = 0; index < count; ++index) {
    if (claims == nullptr) {
      work(index);
    } else if (!claims->attempt(combine(key, static_cast<unsigned>(index)), [&] { work(index); })) {
      put_off.push_back(index);
    }
  }
  for (const int index : put_off) work(index);
}

}  // namespace pyboard::PYBOARD_PATH::search
