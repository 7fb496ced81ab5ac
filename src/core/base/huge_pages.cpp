#include "base/huge_pages.h"

#ifdef __linux__
#include <sys/mman.h>

#include <memory>
#endif

namespace pyboard {

void advise_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace pyboard
