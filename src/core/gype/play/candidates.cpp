#include "gype/play/candidates.h"

#include <cassert>

namespace pyboard::PYBOARD_PATH::gype {

bool CandidateFinder::find_chains(const Mover& die) {
  bool complete = true;
  Cells ends;
  std::array<int, kCellCount> best_gains;  // for the cells in `ends`
  chains_[0] = {{}, 0, die.from(), 0};
  chain_count_ = 1;
  for (int index = 0; index < chain_count_; ++index) {
    const Chain chain = chains_[index];
    for (const int direction : Bits{die.hops(chain.cell)}) {
      const Cell crossed = chain.cell + kSteps[direction];
      const Cell landing = crossed + kSteps[direction];
      const Cells rolled = chain.rolled | Cells::of(crossed);
      const int gain =
          chain.roll_gain + (chain.rolled.has(crossed) ? 0 : worths_.roll_gain(position_.mover(), crossed));
      if (!ends.has(landing) || (gain > best_gains[landing] && chain_count_ < kMostImprovements)) {
        ends |= Cells::of(landing);
        best_gains[landing] = gain;
      } else if (chain_count_ > kMostPlainChains) {
        complete = false;
        continue;
      } else if (std::any_of(chains_.begin(), chains_.begin() + chain_count_, [&](const Chain& each) {
                   return each.cell == landing && each.rolled == rolled;
                 })) {
        continue;
      }
      chains_[chain_count_++] = {rolled, gain, landing, static_cast<std::uint8_t>(index)};
    }
  }
  return complete;
}

bool CandidateFinder::find(std::vector<Candidate>& candidates, bool every_roll) {
  candidates.clear();
  bool complete = true;
  const Side side = position_.mover();
  for (const Cell from : position_.racers(side)) {
    candidates.push_back(rate({from, from, Cells::of(from)}));
    const Mover die(position_, from);
    die.for_each_short_move([&](const Move& move, Cell /*turning*/) { candidates.push_back(rate(move)); });
    complete = find_chains(die) && complete;
    const std::int16_t* worth = worths_.by_cell(from, position_.face(from));
    for (int index = 1; index < chain_count_; ++index) {
      const Chain& chain = chains_[index];
      candidates.push_back(
          {{from, chain.cell, chain.rolled},
           worth[kAsSouth[side][chain.cell]] - worth[kAsSouth[side][from]] + chain.roll_gain});
    }
  }
  for (const Cell arrived : position_.dice(side) - position_.racers(side)) {
    candidates.push_back({{arrived, arrived, Cells::of(arrived)}, 0});
    if (!every_roll) break;
  }
  return complete;
}

SpelledMove CandidateFinder::spell(const Move& move) {
  if (move.rolled.has(move.from)) return {move, {move.from}};
  const Mover die(position_, move.from);
  for (SpelledMove& spelled : die.short_moves(false)) {
    if (spelled.move == move) return std::move(spelled);
  }
  find_chains(die);
  int index = 1;
  for (; chains_[index].cell != move.to || chains_[index].rolled != move.rolled; ++index)
    assert(index + 1 < chain_count_);
  SpelledMove spelled{move, {}, true};
  for (; index != 0; index = chains_[index].shorter) spelled.path.push_back(chains_[index].cell);
  spelled.path.push_back(move.from);
  std::ranges::reverse(spelled.path);
  return spelled;
}

}  // namespace pyboard::PYBOARD_PATH::gype
