#include "gype/evaluation/worth.h"

#include <cstdlib>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// These come from a linear fit to the results of self-play.
constexpr int kTurnToAnyGoal = -24, kTurnToOwnGoal = -44;
constexpr std::array<int, 10> kByRow = {-139, -95, -69, -33, -16, 10, 19, 49, 61, 112};
constexpr std::array<int, 10> kByLane = {0, -12, 0, 6, 6, 6, 6, 0, -12, 0};
constexpr std::array<int, kFaceCount + 1> kByFace = {2, -26, -28, -13, -46, -18, -21};

const RaceTable& race_to_any_goal() {
  static const RaceTable kTable = solve_race(kSouth, {}, kSideTables[kSouth].destination);
  return kTable;
}

RaceTable worths_with_goal(int goal) {
  RaceTable table = solve_race(kSouth, {}, Cells::of(cell_at(goal, 9)));
  for (int face = 0; face <= kFaceCount; ++face) {
    for (Cell cell{0}; cell < kCellCount; ++cell) {
      if (!may_stand(kSouth, cell)) continue;
      const int racing =
          (kTurnToAnyGoal * race_to_any_goal()[face][cell] + kTurnToOwnGoal * table[face][cell]) / kTurn +
          kByLane[file_of(cell)] + kByFace[face];
      // To take another die's goal sends that die on to this one's.
      const int arrived = kTurnToOwnGoal * std::abs(file_of(cell) - goal);
      table[face][cell] =
          static_cast<std::int16_t>(kByRow[rank_of(cell)] + (rank_of(cell) == 9 ? arrived : racing));
    }
  }
  return table;
}

const std::array<RaceTable, 8>& worth_tables() {
  static const auto kTables = [] {
    std::array<RaceTable, 8> tables{};
    for (int goal = 1; goal <= 8; ++goal) tables[goal - 1] = worths_with_goal(goal);
    return tables;
  }();
  return kTables;
}

}  // namespace

Worths::Worths(const Position& position) : position_(position), tables_(worth_tables()) {
  for (Seat seat{0}; seat < position.rules().seats; ++seat) look_at(position.rules().side(seat));
}

Worths::Worths(const Worths& before, const Position& position, const Move& move)
    : position_(position), tables_(before.tables_), goals_(before.goals_), roll_gains_(before.roll_gains_) {
  for (const Cell cell : move.rolled | Cells::of(move.from)) roll_gains_[cell] = {};
  look_at(before.position_.mover());
}

// If every die counted on the nearest free cell, the first to arrive would seem to set the others back. Dice
// whose paths do not cross go the least way sideways, so they take the free lanes in their own order.
void Worths::look_at(Side side) {
  const Cells racers = position_.racers(side);
  std::uint64_t free = 0x1fe;
  for (const Cell cell : position_.dice(side) - racers) free &= ~bit(lane(side, cell));
  // Bit 16 * (lane - 1) + row, so that the bits come lane by lane.
  Bitboard128<int> by_lane;
  std::array<Cell::As<std::uint8_t>, 128> cells;
  for (const Cell cell : racers) {
    const int index = 16 * (kStandings[side][cell].lane - 1) + kStandings[side][cell].row;
    by_lane |= Bitboard128<int>::of(index);
    cells[index] = cell;
  }
  constexpr std::array<int, kMostSeats + 1> kSixthsOfAnother = {0, 0, -6, -3, -2};
  const int sixths = kSixthsOfAnother[position_.rules().seats];
  int spare = count_bits(free) - by_lane.count();
  for (const int index : by_lane) {
    for (; spare > 0 && lowest_bit(free) <= index / 16; --spare) free &= free - 1;
    const Cell die = cells[index];
    goals_[die] = static_cast<std::uint8_t>(lowest_bit(free));
    free &= free - 1;
    const Cell seen = kAsSouth[side][die];
    const int change = by_cell(die, kUnknown)[seen] - by_cell(die, position_.face(die))[seen];
    roll_gains_[die].fill(static_cast<std::int16_t>(change * sixths / 6));
    roll_gains_[die][side] = static_cast<std::int16_t>(change);
  }
}

int Worths::gain(const Move& move) const {
  const Side side = position_.mover();
  int gain = 0;
  for (const Cell die : move.rolled) gain += roll_gain(side, die);
  if (move.to == move.from) return gain;
  const std::int16_t* worth = by_cell(move.from, position_.face(move.from));
  return gain + worth[kAsSouth[side][move.to]] - worth[kAsSouth[side][move.from]];
}

int lone_turns(const Position& position, Side side) {
  int hundredths = 0;
  for (const Cell die : position.racers(side))
    hundredths += race_to_any_goal()[position.face(die)][kAsSouth[side][die]];
  return hundredths / kTurn;
}

}  // namespace pyboard::PYBOARD_PATH::gype
