// How many turns a lone die needs to arrive, on average and with the best play.
#pragma once

#include "gype/rules/position.h"

namespace pyboard::PYBOARD_PATH::gype {

// In hundredths of a turn, by face and cell as South sees the board. kUnknown is the mean of the six faces.
using RaceTable = std::array<std::array<std::int16_t, kCellCount>, kFaceCount + 1>;

// Table 0 is for any destination cell, and tables 1 to 8 for the one in that lane.
const std::array<RaceTable, 9>& race_tables();

// The race is the same from every side, mirrored or not.
inline constexpr auto kAsSouth = [] {
  std::array<std::array<Cell::As<std::uint8_t>, kCellCount>, 4> cells{};
  for (const Side side : {kSouth, kWest, kNorth, kEast}) {
    for (Cell cell{0}; cell < kCellCount; ++cell) {
      if (is_cell(cell)) cells[side][cell] = cell_at(lane(side, cell), progress(side, cell));
    }
  }
  return cells;
}();

// A lane of its own for each of a side's dice, by cell. If every die counted on the nearest free cell, the
// first to arrive would seem to set the others back.
using Goals = std::array<std::uint8_t, kCellCount>;
void assign_goals(const Position& position, Side side, Goals& goals);

}  // namespace pyboard::PYBOARD_PATH::gype
