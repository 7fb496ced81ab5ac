// What timelines and boards are called, in messages and in notation alike.
#pragma once

#include <string>

#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// An even game's centre is "-1 0" on the wire and "-0 +0" in a file.
enum class Numbering : std::uint8_t { kWire, kFile };

std::string line_name(Line line, bool even, Numbering numbering);
std::string board_name(const Multiverse& multiverse, Line line, int turn, Numbering numbering);
std::string promotion_letters(const Rules& rules);

}  // namespace pyboard::PYBOARD_PATH::chess5d
