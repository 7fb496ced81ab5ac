// How many turns one die needs to arrive while all others stand still, on average and with the best play.
#pragma once

#include "gype/rules/position.h"

namespace pyboard::PYBOARD_PATH::gype {

inline constexpr int kTurn = 100;

// In hundredths of a turn, by face and cell. kUnknown is the mean of the six faces.
using RaceTable = std::array<std::array<std::int16_t, kCellCount>, kFaceCount + 1>;

// A cell short of the destination, with where a die can go from it by each face.
struct Stop {
  Cell cell;
  std::array<Cells, kFaceCount> next;
};
std::vector<Stop> stops_of(Side side, Cells others);

// `goals` are cells of the side's destination. It leaves out the Rule of Chaos, which only delays a die.
RaceTable solve_race(Side side, Cells others, Cells goals);

}  // namespace pyboard::PYBOARD_PATH::gype
