// How many turns a lone die needs to arrive, on average and with the best play.
#pragma once

#include "gype/position.h"

namespace pyboard::PYBOARD_PATH::gype {

// In hundredths of a turn, by face and cell as South sees the board. kUnknown is the mean of the six faces.
using RaceTable = std::array<std::array<std::int16_t, kCellCount>, kFaceCount + 1>;

// `filled` has a bit for each destination cell that the seat's own dice already hold.
const RaceTable& race_table(unsigned filled);

// The race is the same from every side, mirrored or not.
inline constexpr auto kAsSouth = [] {
  std::array<std::array<std::uint8_t, kCellCount>, 4> cells{};
  for (const Seat seat : {kSouth, kWest, kNorth, kEast}) {
    for (Cell cell = 0; cell < kCellCount; ++cell) {
      if (is_cell(cell))
        cells[seat][cell] = static_cast<std::uint8_t>(cell_at(lane(seat, cell), progress(seat, cell)));
    }
  }
  return cells;
}();

inline unsigned filled_lanes(const Position& position, Seat seat) {
  unsigned filled = 0;
  for (const Cell cell : position.dice(seat) & kSeatTables[seat].destination)
    filled |= 1U << (kAsSouth[seat][cell] - cell_at(1, 9));
  return filled;
}

}  // namespace pyboard::PYBOARD_PATH::gype
