// Counts the turns of a position that is too tangled for the tally.
//
// It decides which boards are skipped, then the branches from the last to the first, then the other boards
// from the lowest. In that order a branch may land on any board that is still undecided, since that one will
// turn out to be played before it. After each step it holds a sparse matrix of how many ways lead to each
// pair of states: a column for the threats among branches alone, and a row for all else. Each state is then
// advanced once, and not once for each state that it is paired with.
#pragma once

#include "base/limits.h"
#include "chess5d/turns/open_threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Census {
 public:
  struct Result {
    Count at_least = 0;  // the largest Count stands for any more
    bool exact = true;
  };

  // All arguments must outlive it.
  Census(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch);

  // Goes on with only the `most_cells` most promising cells of each matrix. Nothing when one would take too
  // much memory.
  std::optional<Result> count(std::size_t most_cells);

 private:
  struct Filling {
    Slot slot = kNoSlot;
    int kind = 0;
    bool operator==(const Filling&) const = default;
  };
  using Fillings = std::array<Filling, 2>;
  // Moves that do the same to both states.
  struct Choice {
    Fillings of_row;
    int of_column = 0;    // the kind of a branch
    Slot head = kNoSlot;  // the axis that a branch lands on
    bool rewinds = false;
    Count size = 1;
  };
  struct Cell {
    int column;
    Count ways;
  };
  struct Matrix {
    RowPool rows, columns;
    std::vector<std::size_t> row_starts = {0};
    std::vector<Cell> cells;
  };
  struct Edge {
    int from, of_column;
    Count size;
    int next;  // the edge before it into the same row
  };
  // The caller's word of a row.
  enum Flag : std::uint8_t { kOwesRewind = 1, kHasBranched = 2 };

  Choice choice(Slot slot, int value, Slot other = kNoSlot, int other_value = 0) const;
  void decide_skip(Slot axis);
  void decide_branch(int branch);
  void decide_axis(Slot axis);
  template <class Offer>
  void step(Slot branch, Offer offer);
  void follow(int row, const Choice& choice, unsigned flags);
  void multiply(Slot branch);
  int changed_column(int column, Slot branch, int kind);
  bool check_size(std::size_t other_bytes);
  void keep_the_best();

  const Multiverse& multiverse_;
  const TurnSpace& space_;
  Watch& watch_;
  SlotUses uses_;
  OpenThreats row_threats_, column_threats_;
  std::vector<double> richness_;  // the logarithm of each axis's number of moves

  Span span_{};
  std::size_t most_cells_ = 0;
  bool exact_ = true, too_large_ = false;
  Matrix now_, next_;
  std::vector<Edge> edges_;
  std::vector<int> last_edges_;  // by row of `next_`
  struct {
    int from = -1, to = -1;
    Fillings fillings;
    unsigned flags = 0;
  } last_followed_;
  OpenThreats::State state_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
