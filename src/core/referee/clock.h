// A time control, and how a record shows a clock. Times are in seconds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace pyboard::referee {

struct TimeControl {
  std::string text;
  double base = 0;
  double increment = 0;       // added after each turn
  double delay = 0;           // passes in each turn before the clock runs
  double timeline_delay = 0;  // the same, for each active timeline
};

// From BASE[+INCREMENT][dDELAY][tDELAY], such as "300+2" or "300t3".
PYBOARD_EXPORT TimeControl parse_time_control(std::string_view text);

// These read and replace a comment's tag, such as [%clk 0:04:58.5].
std::optional<double> clock_in(std::string_view comment);
void set_clock(std::string& comment, double seconds);

}  // namespace pyboard::referee
