// 5DFEN, and the ways in which a start can be given.
#pragma once

#include <string>

#include "chess5d/notation/file_start.h"
#include "chess5d/rules/names.h"

namespace pyboard::PYBOARD_PATH::chess5d {

constexpr Line line_from_file(bool negative, int magnitude, bool even) {
  return Line(negative ? -magnitude - (even ? 1 : 0) : magnitude);
}

// The words of the protocol's `position` before "moves".
Multiverse parse_start(std::span<const std::string_view> words);
Multiverse parse_start(const FileStart& start);

std::string blocks_text(const Multiverse& multiverse, Numbering numbering);
std::string start_text(const Multiverse& multiverse);
// The last board of each timeline.
std::string diagram(const Multiverse& multiverse);

}  // namespace pyboard::PYBOARD_PATH::chess5d
