#include "gype/play/candidates.h"

#include <cassert>

namespace pyboard::PYBOARD_PATH::gype {

int CandidateFinder::roll_gain(Cell cell) const {
  const Side owner = position_.owner(cell);
  const int change = worths_[owner](cell, cell, kUnknown) - worths_[owner](cell, cell, position_.face(cell));
  return owner == position_.mover() ? change : -change / (position_.rules().seats - 1);
}

void CandidateFinder::find_chains(const Mover& die) {
  ends_ = {};
  chains_[0] = {{}, 0, die.from(), 0};
  chain_count_ = 1;
  for (int index = 0; index < chain_count_; ++index) {
    const Chain chain = chains_[index];
    for (const int direction : Bits{die.hops(chain.cell)}) {
      const Cell crossed = chain.cell + kSteps[direction];
      const Cell landing = crossed + kSteps[direction];
      const int gain = chain.roll_gain + (chain.rolled.has(crossed) ? 0 : roll_gain(crossed));
      if (ends_.has(landing) &&
          (gain <= chains_[best_chain_[landing]].roll_gain || chain_count_ >= kMostImprovements))
        continue;
      ends_ |= Cells::of(landing);
      best_chain_[landing] = static_cast<std::uint8_t>(chain_count_);
      chains_[chain_count_++] = {chain.rolled | Cells::of(crossed), gain, landing,
                                 static_cast<std::uint8_t>(index)};
    }
  }
}

void CandidateFinder::find(std::vector<Candidate>& candidates) {
  candidates.clear();
  const DieWorth& worth = worths_[position_.mover()];
  for (const Cell from : position_.dice(position_.mover())) {
    const Face face = position_.face(from);
    const int here = worth(from, from, face);
    candidates.push_back({{from, from, Cells::of(from)}, roll_gain(from)});
    const Mover die(position_, from);
    die.for_each_short_move([&](const Move& move, Cell /*turning*/) {
      int gain = worth(from, move.to, face) - here;
      for (const Cell cell : move.rolled) gain += roll_gain(cell);
      candidates.push_back({move, gain});
    });
    find_chains(die);
    for (const Cell to : ends_) {
      const Chain& chain = chains_[best_chain_[to]];
      candidates.push_back({{from, to, chain.rolled}, worth(from, to, face) - here + chain.roll_gain});
    }
  }
  // Ties keep their order, so that a search takes the same course with every standard library.
  std::ranges::stable_sort(candidates, std::ranges::greater(), &Candidate::gain);
}

SpelledMove CandidateFinder::spell(const Move& move) {
  if (move.rolled.has(move.from)) return {move, {move.from}};
  const Mover die(position_, move.from);
  for (SpelledMove& spelled : die.short_moves(false)) {
    if (spelled.move == move) return std::move(spelled);
  }
  find_chains(die);
  assert(ends_.has(move.to) && chains_[best_chain_[move.to]].rolled == move.rolled);
  SpelledMove spelled{move, {}, true};
  for (int index = best_chain_[move.to]; index != 0; index = chains_[index].shorter)
    spelled.path.push_back(chains_[index].cell);
  spelled.path.push_back(move.from);
  std::ranges::reverse(spelled.path);
  return spelled;
}

}  // namespace pyboard::PYBOARD_PATH::gype
