// A vector that starts at a cache line, so that no load of a vector register straddles two.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace pyboard {

template <class Item>
struct CacheAligned {
  using value_type = Item;
  static constexpr std::align_val_t kLine{64};

  CacheAligned() = default;
  template <class Other>
  explicit CacheAligned(const CacheAligned<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(::operator new(count * sizeof(Item), kLine));
  }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, kLine); }
  bool operator==(const CacheAligned& /*other*/) const = default;
};

template <class Item>
using AlignedVector = std::vector<Item, CacheAligned<Item>>;

}  // namespace pyboard
