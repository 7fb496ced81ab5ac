// Counts the turns of a position that is too tangled for the tally.
//
// It decides which boards are skipped, then the branches from the last to the first, then the other boards
// from the lowest. In that order a branch may land on any board that is still undecided, since that one will
// turn out to be played before it. After each step it holds a sparse matrix of how many ways lead to each
// pair of states: a column for the threats among branches alone, and a row for all else. Each state is then
// advanced once, and not once for each state that it is paired with.
#pragma once

#include "chess5d/turns/census_matrix.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Census {
 public:
  struct Result {
    Count at_least = 0;  // the largest Count stands for any more
    bool exact = true;
  };

  // All arguments must outlive it.
  Census(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch,
         Team* team = nullptr);

  // Goes on with only the `most_cells` most promising cells of each matrix. Nothing when one would take too
  // much memory.
  std::optional<Result> count(std::size_t most_cells);

 private:
  using Worker = CensusMatrix::Worker;
  // Moves that do the same to both states.
  struct Choice {
    CensusMatrix::Fillings of_row;
    int of_column = 0;    // the kind of a branch
    Slot head = kNoSlot;  // the axis that a branch lands on
    bool rewinds = false;
    Count size = 1;
  };
  // The caller's word of a row.
  enum Flag : std::uint8_t { kOwesRewind = 1, kHasBranched = 2 };

  Choice choice(Slot slot, int value, Slot other = kNoSlot, int other_value = 0) const;
  void decide_skip(Slot axis);
  void decide_branch(int branch);
  void decide_axis(Slot axis);
  void step(Slot branch, const CensusMatrix::Offer& offer);
  static void follow(Worker& worker, int row, const Choice& choice, unsigned flags) {
    worker.follow(row, choice.of_row, choice.of_column, choice.size, flags);
  }

  const Multiverse& multiverse_;
  const TurnSpace& space_;
  SlotUses uses_;
  OpenThreats row_threats_, column_threats_;
  std::vector<double> richness_;  // the logarithm of each axis's number of moves

  Span span_{};
  std::size_t most_cells_ = 0;
  bool exact_ = true, too_large_ = false;
  CensusMatrix matrix_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
