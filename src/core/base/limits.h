#pragma once

#include <cstddef>
#include <cstdint>

namespace pyboard {

// A number of turns or leaves. One that would not fit is an error.
using Count = std::uint64_t;

inline constexpr int kMaxTimelines = 1024;
inline constexpr int kMaxTurnNumber = 4096;
inline constexpr int kMaxDepth = 128;
inline constexpr int kMaxThreads = 1024;
inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20;

// Of the variations of a game.
inline constexpr int kMostNesting = 256;

}  // namespace pyboard
