// The moves worth searching: every short move and roll, and for each cell that a chain can reach, the chain
// there that rolls the most useful dice.
#pragma once

#include <algorithm>

#include "gype/play/evaluate.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Candidate {
  Move move;
  int gain;  // a guess at the mover's profit
  bool operator==(const Candidate& other) const { return move == other.move; }
};

class CandidateFinder {
 public:
  explicit CandidateFinder(const Position& position) : position_(position) {
    const Rules& rules = position.rules();
    for (Seat seat{0}; seat < rules.seats; ++seat)
      worths_[rules.side(seat)].look_at(position, rules.side(seat));
  }

  // Best first.
  void find(std::vector<Candidate>& candidates);
  // Requires one of the candidates.
  SpelledMove spell(const Move& move);

 private:
  struct Chain {
    Cells rolled;
    int roll_gain;
    Cell::As<std::uint8_t> cell;
    std::uint8_t shorter;
  };
  // Beyond this many, a chain is kept only if it reaches a new cell. A lattice has 25.
  static constexpr int kMostImprovements = 100;

  int roll_gain(Cell cell) const;
  void find_chains(const Mover& die);

  const Position& position_;
  std::array<DieWorth, 4> worths_;
  std::array<Chain, kMostImprovements + 26> chains_;
  int chain_count_ = 0;
  std::array<std::uint8_t, kCellCount> best_chain_;  // for the cells in `ends_`
  Cells ends_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
