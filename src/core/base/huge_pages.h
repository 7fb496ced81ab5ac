#pragma once

#include <cstddef>

namespace pyboard {

// A lookup at a random place misses the processor's cache of addresses, unless the pages are huge. This asks
// for such pages where the system wants to be asked.
void advise_huge_pages(void* start, std::size_t bytes);

}  // namespace pyboard
