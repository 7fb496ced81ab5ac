#include "gype/play/race.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr std::uint64_t kEveryLane = 0x1fe;
constexpr int kTurn = 100;
constexpr std::int16_t kFarAway = 60 * kTurn;

// Returns whether any face's cost fell.
bool relax(RaceTable& table, Cell cell) {
  const SideTables& south = kSideTables[kSouth];
  const Exits exits = south.exits[0][cell];
  bool changed = false;
  int sum = 0;
  for (int face = 0; face < kFaceCount; ++face) {
    std::int16_t rest = table[kUnknown][cell];
    for (const int direction : Bits{static_cast<unsigned>(exits.steps & south.directions[face])}) {
      rest = std::min(rest, table[face][cell + kSteps[direction]]);
    }
    for (const int index : Bits{face == kHat ? exits.hat_moves : 0U})
      rest = std::min(rest, table[face][cell + kHatMoves[index].target]);
    if (rest + kTurn < table[face][cell]) {
      table[face][cell] = static_cast<std::int16_t>(rest + kTurn);
      changed = true;
    }
    sum += table[face][cell];
  }
  table[kUnknown][cell] = static_cast<std::int16_t>(sum / kFaceCount);
  return changed;
}

// Value iteration, sweeping back from the destination.
void solve(RaceTable& table, std::uint64_t lanes) {
  for (auto& by_cell : table) {
    by_cell.fill(kFarAway);
    for (const int goal : Bits{lanes}) by_cell[cell_at(goal, 9)] = 0;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (Cell cell = cell_at(8, 8); cell > 0; --cell) {
      if (may_stand(kSouth, cell) && relax(table, cell)) changed = true;
    }
  }
}

}  // namespace

const std::array<RaceTable, 9>& race_tables() {
  static const auto kTables = [] {
    std::array<RaceTable, 9> tables{};
    for (int goal = 0; goal <= 8; ++goal) solve(tables[goal], goal == 0 ? kEveryLane : bit(goal));
    return tables;
  }();
  return kTables;
}

// Dice whose paths do not cross go the least way sideways, so they take the free lanes in their own order.
void assign_goals(const Position& position, Side side, Goals& goals) {
  const Cells arrived = position.dice(side) & kSideTables[side].destination;
  std::uint64_t free = kEveryLane;
  for (const Cell cell : arrived)
    free &= ~bit(goals[cell] = static_cast<std::uint8_t>(file_of(kAsSouth[side][cell])));
  // Bit 10 * (lane - 1) + row, so that the bits come lane by lane.
  Bitboard128<int> by_lane;
  std::array<std::uint8_t, 80> cells;
  for (const Cell cell : position.dice(side) - arrived) {
    const int index = 10 * (file_of(kAsSouth[side][cell]) - 1) + rank_of(kAsSouth[side][cell]);
    by_lane |= Bitboard128<int>::of(index);
    cells[index] = static_cast<std::uint8_t>(cell);
  }
  int spare = count_bits(free) - by_lane.count();
  for (const int index : by_lane) {
    for (; spare > 0 && lowest_bit(free) <= index / 10; --spare) free &= free - 1;
    goals[cells[index]] = static_cast<std::uint8_t>(lowest_bit(free));
    free &= free - 1;
  }
}

}  // namespace pyboard::PYBOARD_PATH::gype
