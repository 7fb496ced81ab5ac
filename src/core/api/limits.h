#pragma once

#include <cstddef>

namespace pyboard {

inline constexpr int kMaxTimelines = 1024;
inline constexpr int kMaxTurnNumber = 4096;
inline constexpr int kMaxDepth = 128;
inline constexpr int kMaxThreads = 1024;
inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20;

}  // namespace pyboard
