// What the network is told of a position. Dice that wait to be rolled are allowed.
#pragma once

#include "game/network.h"
#include "gype/evaluation/input_groups.h"
#include "gype/evaluation/prospects.h"

namespace pyboard::PYBOARD_PATH::gype {

// Where each group begins, and then the number of rows.
inline constexpr auto kFirstGypeRows = [] {
  std::array<int, kGypeInputs + 1> firsts{};
  for (int group = 0; group < kGypeInputs; ++group) {
    const auto& [a, b, c, d] = kGypeInputShapes[group];
    firsts[group + 1] = firsts[group] + a * b * c * d;
  }
  return firsts;
}();

struct SeatInputs {
  using DieRows = std::array<std::uint16_t, kSeatTurn>;
  std::array<DieRows, 8> dice;
  int count = 0;  // of the dice
  std::array<std::uint16_t, kGypeInputs - kSeatTurn> rows;
};

// Of the seat that plays `later` turns after the mover. Requires a race that goes on.
void survey_seat(const Position& position, const Worths& worths, const Prospects& prospects, int later,
                 SeatInputs& inputs);

void add_network_inputs(const Position& position, NetworkInputs& inputs);

}  // namespace pyboard::PYBOARD_PATH::gype
