#include "gype/race.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr int kTurn = 100;
constexpr std::int16_t kFarAway = 60 * kTurn;

// Returns whether any face's cost fell.
bool relax(RaceTable& table, Cell cell) {
  const SeatTables& south = kSeatTables[kSouth];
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
void solve(RaceTable& table, unsigned filled) {
  for (auto& by_cell : table) {
    by_cell.fill(kFarAway);
    for (const int free_lane : Bits{~filled & 0xffU}) by_cell[cell_at(1 + free_lane, 9)] = 0;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (Cell cell = cell_at(8, 8); cell > 0; --cell) {
      if (may_stand(kSouth, cell) && relax(table, cell)) changed = true;
    }
  }
}

}  // namespace

const RaceTable& race_table(unsigned filled) {
  // Solved on first use, and constant from then on.
  static std::array<RaceTable, 256> tables;
  static std::array<std::atomic<bool>, 256> solved;
  static std::mutex solving;
  if (!solved[filled].load(std::memory_order_acquire)) {
    const std::lock_guard lock(solving);
    if (!solved[filled]) solve(tables[filled], filled);
    solved[filled] = true;
  }
  return tables[filled];
}

}  // namespace pyboard::PYBOARD_PATH::gype
