#include "gype/evaluation/last_dice.h"

#include <memory>
#include <mutex>

#include "gype/evaluation/race.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// Each die races as South does, mirrored so that its goal is in the left half. It may step back by one row.
constexpr int kFirstRow = 4, kGoalLanes = 4, kLastStates = (9 - kFirstRow) * 8 * kFaceCount;
constexpr std::int16_t kWon = 1 << 12;

// By the other die's state.
using LastChances = std::array<std::int16_t, kLastStates>;
using LastTable = std::array<LastChances, kLastStates>;

// Its other faces follow.
int first_state(int lane, int row) { return ((row - kFirstRow) * 8 + lane - 1) * kFaceCount; }
int first_state(Cell cell) { return first_state(file_of(cell), rank_of(cell)); }

std::vector<Stop> stops_before(int goal) {
  std::vector<Stop> stops = stops_of(kSouth, kSideTables[kSouth].destination - Cells::of(cell_at(goal, 9)));
  std::erase_if(stops, [](const Stop& stop) { return rank_of(stop.cell) < kFirstRow; });
  return stops;
}

// Turns one seat's chances into those of the seat that moves before it. `after` is room to work in.
void look_back(const std::vector<Stop>& stops, LastTable& table, LastTable& after) {
  for (int own = 0; own < kLastStates; ++own) {
    for (int other = 0; other < kLastStates; ++other)
      after[own][other] = static_cast<std::int16_t>(kWon - table[other][own]);
  }
  for (const Stop& stop : stops) {
    const int first = first_state(stop.cell);
    LastChances rolled;
    for (int other = 0; other < kLastStates; ++other) {
      int sum = kFaceCount / 2;
      for (int face = 0; face < kFaceCount; ++face) sum += after[first + face][other];
      rolled[other] = static_cast<std::int16_t>(sum / kFaceCount);
    }
    for (int face = 0; face < kFaceCount; ++face) {
      LastChances best = rolled;
      for (const Cell next : stop.next[face]) {
        if (rank_of(next) == 9) best.fill(kWon);
        if (rank_of(next) == 9 || rank_of(next) < kFirstRow) continue;
        const LastChances& there = after[first_state(next) + face];
        for (int other = 0; other < kLastStates; ++other) best[other] = std::max(best[other], there[other]);
      }
      table[first + face] = best;
    }
  }
}

// By value iteration, when it is first asked for. That takes about two milliseconds.
const LastTable& table_for(int movers_goal, int others_goal) {
  constexpr int kRounds = 20;
  static std::array<std::once_flag, std::size_t{kGoalLanes} * kGoalLanes> made;
  static std::array<std::unique_ptr<LastTable>, made.size()> tables;
  const int pair = (movers_goal - 1) * kGoalLanes + others_goal - 1;
  std::call_once(made[pair], [&] {
    const std::array stops = {stops_before(others_goal), stops_before(movers_goal)};
    const auto room = std::make_unique<LastTable>();
    tables[pair] = std::make_unique<LastTable>();
    for (int turn = 0; turn < 2 * kRounds; ++turn) look_back(stops[turn % 2], *tables[pair], *room);
  });
  return *tables[pair];
}

struct LastDie {
  LastDie(const Position& position, Side side) {
    const Cell die = position.racers(side).lowest();
    const int free = lane(side, (kSideTables[side].destination - position.dice(side)).lowest());
    const auto seen = [&](int place) { return free > kGoalLanes ? 9 - place : place; };
    const Face face = position.face(die);
    goal = seen(free);
    first = first_state(seen(lane(side, die)), progress(side, die)) + (face == kUnknown ? 0 : face);
    count = face == kUnknown ? kFaceCount : 1;
  }

  int goal;
  int first, count;  // of the states that it may be in
};

}  // namespace

search::Shares last_dice_shares(const Position& position) {
  const Seat waiting = position.rules().later(position.seat(), 1);
  const LastDie own(position, position.mover());
  const LastDie other(position, position.rules().side(waiting));
  const LastTable& table = table_for(own.goal, other.goal);
  int sum = 0;
  for (int row = own.first; row < own.first + own.count; ++row) {
    for (int column = other.first; column < other.first + other.count; ++column) sum += table[row][column];
  }
  search::Shares shares{};
  shares[position.seat()] = search::kCertain / kWon / (own.count * other.count) * sum;
  shares[waiting] = search::kCertain - shares[position.seat()];
  return search::doubted(shares);
}

}  // namespace pyboard::PYBOARD_PATH::gype
