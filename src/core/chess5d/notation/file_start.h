#pragma once

#include <string>

namespace pyboard {

// A start as a game file gives it. Empty fields were not stated.
struct FileStart {
  std::string variant, blocks, size, parity, initial_timelines, promotions;
  bool turn_zero_pass = false;
};

}  // namespace pyboard
