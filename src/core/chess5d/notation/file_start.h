#pragma once

#include <string>
#include <string_view>

namespace pyboard {

// In place of the letters of the promotions, where a pawn stays a pawn on its last rank.
inline constexpr std::string_view kNoPromotions = "-";

// A start as a game file gives it. Empty fields were not stated. An error's origin names the field.
struct FileStart {
  std::string variant, blocks, size, parity, initial_timelines, promotions;
  bool turn_zero_pass = false;
};

}  // namespace pyboard
