#include "gype/play/racing.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr int kMostIdleTurns = 8;

// The opposite seat would have won under `noblock`.
bool holds_up_a_win(const Position& position) {
  const Cells home = kSideTables[position.mover()].home;
  const Cells own = position.dice(position.mover());
  return !(home - position.occupied()).any() && (home & own).any() && (home - own).any();
}

// With no cell free, a die waits beside one that another seat holds.
RaceTable race_of(const Position& position, Cell die) {
  const Side side = position.mover();
  const Cells free = kSideTables[side].destination - position.occupied();
  const Cells goals = free.any() ? free : kSideTables[side].destination - position.dice(side);
  return solve_race(side, position.occupied() - Cells::of(die) - goals, goals);
}

}  // namespace

Urge urge_to_race(const Position& position, std::span<const Candidate> moves, int idle_turns) {
  const bool must_leave = holds_up_a_win(position);
  Urge urge{std::vector<int>(moves.size()), must_leave || idle_turns >= kMostIdleTurns};
  if (!urge.overrides_chances) {
    std::ranges::transform(moves, urge.progress.begin(), &Candidate::gain);
    return urge;
  }
  const Cells racers = position.racers(position.mover());
  for (const Cell die : must_leave ? racers & kSideTables[position.mover()].home : racers) {
    const RaceTable race = race_of(position, die);
    const Face face = position.face(die);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move& move = moves[index].move;
      if (move.from == die)
        urge.progress[index] = race[face][die] - race[move.rolled.has(die) ? kUnknown : face][move.to];
    }
  }
  return urge;
}

bool is_blocked(const Position& position, Side side) {
  const Cells dice = position.dice(side);
  const int held = ((kSideTables[side].destination & position.occupied()) - dice).count();
  int close = 0;
  for (const Cell die : dice) close += progress(side, die) >= 8 ? 1 : 0;
  return !position.rules().noblock && dice.count() + held > 8 && 2 * close >= dice.count();
}

}  // namespace pyboard::PYBOARD_PATH::gype
