// The moves worth searching: every short move and roll, a die's first few chains, and beyond those, for each
// cell that it can reach, the chains there that roll ever more useful dice. So there are never many.
#pragma once

#include <algorithm>

#include "gype/evaluation/worth.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Candidate {
  Move move;
  int gain;  // by the rule of thumb
};

class CandidateFinder {
 public:
  explicit CandidateFinder(const Position& position) : position_(position), worths_(position) {}

  // Returns whether no chain was left out. A die that has arrived is rolled only by `every_roll`, but for
  // one.
  bool find(std::vector<Candidate>& candidates, bool every_roll);
  Candidate rate(const Move& move) const { return {move, worths_.gain(move)}; }
  // Requires one of the candidates.
  SpelledMove spell(const Move& move);

 private:
  struct Chain {
    Cells rolled;
    int roll_gain;
    Cell::As<std::uint8_t> cell;
    std::uint8_t shorter;
  };
  // Beyond the first, a chain must be the best to its cell, and beyond the second it must reach a new cell. A
  // lattice has 25.
  static constexpr int kMostPlainChains = 12, kMostImprovements = 60;

  bool find_chains(const Mover& die);

  const Position& position_;
  Worths worths_;
  std::array<Chain, kMostImprovements + 26> chains_;  // from the empty one
  int chain_count_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::gype
