// A table whose size a user gives in megabytes. It starts as zeros, and costs nothing until it fills.
#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "base/error.h"
#include "base/huge_pages.h"

namespace pyboard {

template <class Row>
class ZeroedTable {
 public:
  explicit ZeroedTable(std::int64_t megabytes) {
    constexpr std::int64_t kMaxMegabytes = 1 << 20;
    const std::string what = "a table of " + std::to_string(megabytes) + " MB";
    if (megabytes < 1 || megabytes > kMaxMegabytes)
      throw Error(Fault::kLimit, what + ": the limit is 1 to 1,048,576 MB");
    const std::uint64_t count = std::bit_floor((static_cast<std::uint64_t>(megabytes) << 20) / sizeof(Row));
    // The spare row leaves room to align the others.
    if (count < SIZE_MAX / sizeof(Row)) memory_.reset(std::calloc(count + 1, sizeof(Row)));
    if (!memory_) throw Error(Fault::kLimit, "cannot allocate " + what);
    // A huge page takes a tenth of a millisecond to clear, so a large table would make a short search late.
    constexpr std::int64_t kMostInHugePages = 64;
    if (megabytes <= kMostInHugePages) advise_huge_pages(memory_.get(), count * sizeof(Row));
    void* start = memory_.get();
    std::size_t room = (count + 1) * sizeof(Row);
    rows_ = static_cast<Row*>(std::align(alignof(Row), count * sizeof(Row), start, room));
    mask_ = count - 1;
  }

  Row& operator[](std::uint64_t key) const { return rows_[key & mask_]; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  Row* rows_ = nullptr;
  std::uint64_t mask_ = 0;
};

}  // namespace pyboard
