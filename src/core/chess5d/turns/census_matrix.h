// The census's sparse matrix: how many ways lead to each pair of a row's state and a column's. Several
// threads can advance it by one step.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "base/limits.h"
#include "base/team.h"
#include "chess5d/turns/open_threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class CensusMatrix {
 public:
  struct Filling {
    Slot slot = kNoSlot;
    int kind = 0;
    bool operator==(const Filling&) const = default;
  };
  using Fillings = std::array<Filling, 2>;
  class Worker;
  // It calls `worker.follow` for each choice that a row has.
  using Offer = std::function<void(Worker& worker, int row, RowPool::Row state)>;

  // All arguments must outlive it. Without a team, it works on this thread alone.
  CensusMatrix(OpenThreats& row_threats, OpenThreats& column_threats, Watch& watch, Team* team);

  // With one way, to the states before any choice.
  void start();
  // The choices fill `branch`, if that is a slot. Returns false, and is left empty, when it outgrows its
  // memory.
  bool advance(Slot branch, const Offer& offer);
  std::size_t cell_count() const;
  // A cell promises its ways so far, times e to the power of `ahead(its row's state)`.
  void keep_the_best(std::size_t most_cells, const std::function<double(RowPool::Row)>& ahead);
  // Adds the ways of every cell. The largest Count stands for any more.
  void add_to(Count& total) const;

 private:
  struct Cell {
    int column;
    Count ways;
  };
  struct Edge {
    int from, to, of_column;
    Count size;
  };
  struct Layer {
    RowPool rows, columns;
    std::vector<std::span<Cell>> cells;     // by row
    std::vector<std::vector<Cell>> stores;  // by worker
  };

  void share_out(int count, const std::function<void(Worker&, int)>& work);
  void gather_edges();
  void multiply(Slot branch);

  OpenThreats &row_threats_, &column_threats_;
  Watch& watch_;
  Team* team_;
  std::vector<std::unique_ptr<Worker>> workers_;

  Layer now_, next_;
  std::vector<Edge> edges_;                                 // in the order of the rows that they lead to
  std::vector<std::size_t> first_edges_;                    // by row of `next_`, and then their end
  std::vector<std::vector<std::atomic<int>>> new_columns_;  // by kind and column: see `sum_row`
  std::mutex columns_mutex_;                                // for `next_.columns`
  std::atomic<std::size_t> bytes_ = 0;                      // of the step under way
};

// One thread's part of a step.
class alignas(64) CensusMatrix::Worker {
 public:
  Worker(CensusMatrix& matrix, Watch& watch) : matrix_(matrix), watch_(&watch) {}

  // `size` choices fill these slots, give a branch this kind, and leave `flags` as the row's first word.
  void follow(int row, const Fillings& fillings, int of_column, Count size, unsigned flags);

 private:
  friend CensusMatrix;

  void sum_row(int row, Slot branch);
  int changed_column(int column, Slot branch, int kind);
  std::size_t bytes() const;

  CensusMatrix& matrix_;
  Watch* watch_;
  OpenThreats::State state_, spare_;
  struct {
    int from = -1, to = -1;
    Fillings fillings;
    unsigned flags = 0;
  } last_followed_;
  RowPool rows_;
  std::vector<Edge> edges_;
  std::vector<Count> sums_;
  std::vector<int> touched_;
  std::vector<Cell> cells_;
  std::vector<std::pair<int, std::size_t>> row_ends_;  // among `cells_`
  std::size_t column_words_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
