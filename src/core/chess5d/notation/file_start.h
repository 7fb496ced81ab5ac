#pragma once

#include <string>

namespace pyboard {

// A start as a game file gives it. Empty fields were not stated. An error's origin names the field.
struct FileStart {
  std::string variant, blocks, size, parity, initial_timelines, promotions;
  bool turn_zero_pass = false;
};

}  // namespace pyboard
