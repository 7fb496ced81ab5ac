// Frees large structures on another thread, since a search that did so itself would answer late.
#pragma once

#include <memory>

namespace pyboard {

// Destroying `garbage` must touch nothing but its own memory. Where the system has no thread to spare, it is
// destroyed at once.
void sweep_away(std::shared_ptr<void> garbage) noexcept;

}  // namespace pyboard
