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

// The same as a row and a lane, which spares a division.
struct Standing {
  std::uint8_t row, lane;
};
inline constexpr auto kStandings = [] {
  std::array<std::array<Standing, kCellCount>, 4> standings{};
  for (const Side side : {kSouth, kWest, kNorth, kEast}) {
    for (Cell cell{0}; cell < kCellCount; ++cell)
      standings[side][cell] = {static_cast<std::uint8_t>(rank_of(kAsSouth[side][cell])),
                               static_cast<std::uint8_t>(file_of(kAsSouth[side][cell]))};
  }
  return standings;
}();

// Of one position's dice, each named by its cell.
class Worths {
 public:
  explicit Worths(const Position& position);
  // Of the position that `move` has led to, with the rolled dice unknown.
  Worths(const Worths& before, const Position& position, const Move& move);

  // The lane in which a die that has not arrived should end.
  int goal(Cell die) const { return goals_[die]; }

  // By cell, as South sees the board.
  const std::int16_t* by_cell(Cell die, Face face) const { return tables_[goals_[die] - 1][face].data(); }

  // What `side` gains when the die is rolled. An empty cell gives 0.
  int roll_gain(Side side, Cell die) const { return roll_gains_[die][side]; }

  // What the mover gains by a legal move.
  int gain(const Move& move) const;

 private:
  void look_at(Side side);

  const Position& position_;
  const std::array<RaceTable, 8>& tables_;  // by goal
  std::array<std::uint8_t, kCellCount> goals_{};
  std::array<std::array<std::int16_t, 4>, kCellCount> roll_gains_{};  // by cell and side
};

// How many turns the side's dice would need, each alone on the board.
int lone_turns(const Position& position, Side side);

}  // namespace pyboard::PYBOARD_PATH::gype
