// A rule of thumb for what each die is worth by itself, in hundredths of a turn. It picks the moves that the
// network is asked about, and some of the network's inputs rest on it, so stored networks need it as it is.
#pragma once

#include "gype/evaluation/race.h"

namespace pyboard::PYBOARD_PATH::gype {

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

// Of one position's dice, each named by its cell.
class Worths {
 public:
  explicit Worths(const Position& position);

  // The lane in which a die that has not arrived should end.
  int goal(Cell die) const { return goals_[die]; }

  // By cell, as South sees the board.
  const std::int16_t* by_cell(Cell die, Face face) const { return tables_[goals_[die] - 1][face].data(); }

  // What `side` gains when the die is rolled.
  int roll_gain(Side side, Cell die) const { return roll_gains_[die][position_.dice(side).has(die) ? 0 : 1]; }

  // What the mover gains by a legal move.
  int gain(const Move& move) const;

 private:
  void look_at(Side side);

  const Position& position_;
  const std::array<RaceTable, 8>& tables_;  // by goal
  std::array<std::uint8_t, kCellCount> goals_;
  std::array<std::array<std::int16_t, 2>, kCellCount> roll_gains_;  // its owner's, and another seat's
};

// How many turns the side's dice would need, each alone on the board.
int lone_turns(const Position& position, Side side);

}  // namespace pyboard::PYBOARD_PATH::gype
