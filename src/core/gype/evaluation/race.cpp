#include "gype/evaluation/race.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr std::int16_t kFarAway = 60 * kTurn;

// Returns whether any face's cost fell.
bool relax(RaceTable& table, const Stop& stop) {
  bool changed = false;
  int sum = 0;
  for (int face = 0; face < kFaceCount; ++face) {
    std::int16_t rest = table[kUnknown][stop.cell];
    for (const Cell next : stop.next[face]) rest = std::min(rest, table[face][next]);
    if (rest + kTurn < table[face][stop.cell]) {
      table[face][stop.cell] = static_cast<std::int16_t>(rest + kTurn);
      changed = true;
    }
    sum += table[face][stop.cell];
  }
  table[kUnknown][stop.cell] = static_cast<std::int16_t>(sum / kFaceCount);
  return changed;
}

}  // namespace

std::vector<Stop> stops_of(Side side, Cells others) {
  std::vector<Stop> stops;
  for (Cell cell{0}; cell < kCellCount; ++cell) {
    if (!may_stand(side, cell) || others.has(cell) || progress(side, cell) == 9) continue;
    Stop& stop = stops.emplace_back(Stop{cell, {}});
    for (int face = 0; face < kFaceCount; ++face)
      stop.next[face] = Mover(others, side, cell, static_cast<Face>(face), false).destinations();
  }
  return stops;
}

// Value iteration, sweeping back from the destination.
RaceTable solve_race(Side side, Cells others, Cells goals) {
  std::vector<Stop> stops = stops_of(side, others);
  std::ranges::stable_sort(stops, {}, [side](const Stop& stop) { return -progress(side, stop.cell); });
  RaceTable table;
  for (auto& by_cell : table) {
    by_cell.fill(kFarAway);
    for (const Cell goal : goals) by_cell[goal] = 0;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const Stop& stop : stops) changed = relax(table, stop) || changed;
  }
  return table;
}

}  // namespace pyboard::PYBOARD_PATH::gype
