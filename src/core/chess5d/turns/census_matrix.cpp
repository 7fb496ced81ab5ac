#include "chess5d/turns/census_matrix.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

constexpr int kForbidden = -1;
constexpr std::size_t kMostStepBytes = std::size_t{256} << 20;
// A column's place among a row's sums is its number plus kFirstColumn.
enum ColumnPlace : std::uint8_t { kUnknownColumn, kForbiddenColumn, kFirstColumn };

// A state may have more ways than a count holds, and still lead to no turn.
PYBOARD_INLINE void add_saturating(Count& sum, Count a, Count b) {
  Count product = 0;
  if (multiply_overflows(a, b, product) || add_overflows(sum, product, sum)) [[unlikely]] {
    sum = UINT64_MAX;
  }
}

}  // namespace

CensusMatrix::CensusMatrix(OpenThreats& row_threats, OpenThreats& column_threats, Watch& watch, Team* team)
    : row_threats_(row_threats), column_threats_(column_threats), watch_(watch), team_(team) {
  for (int member = 0; member < (team != nullptr ? team->crew.size() : 1); ++member)
    workers_.push_back(std::make_unique<Worker>(*this, watch));
}

void CensusMatrix::start() {
  now_ = {};
  now_.rows.number(row_threats_.start());
  now_.columns.number(column_threats_.start());
  now_.cells.emplace_back(now_.stores.emplace_back(1, Cell{0, 1}));
}

// Calls `work(worker, index)` for each index below `count`, for as long as the step fits its memory.
void CensusMatrix::share_out(int count, const std::function<void(Worker&, int)>& work) {
  constexpr int kPiece = 8, kWorthSharing = 64;
  std::atomic<int> next = 0;
  const auto take_pieces = [&](Worker& worker) {
    for (int first = 0; bytes_ <= kMostStepBytes && (first = next.fetch_add(kPiece)) < count;) {
      const std::size_t before = worker.bytes();
      for (int index = first; index < std::min(count, first + kPiece); ++index) work(worker, index);
      bytes_ += worker.bytes() - before;
    }
  };
  if (workers_.size() == 1 || count < kWorthSharing) {
    take_pieces(*workers_[0]);
    return;
  }
  std::atomic<std::uint64_t> others_work = 0;
  team_->crew.run(team_->control, [&](int member) {
    Watch own(team_->control);
    workers_[member]->watch_ = member == 0 ? &watch_ : &own;
    take_pieces(*workers_[member]);
    workers_[member]->watch_ = &watch_;
    others_work += own.work();
  });
  watch_.tick(static_cast<int>(std::min<std::uint64_t>(others_work, INT_MAX / 2)));
}

bool CensusMatrix::advance(Slot branch, const Offer& offer) {
  bytes_ = 0;
  for (const auto& worker : workers_) worker->last_followed_.from = -1;
  share_out(now_.rows.size(), [&](Worker& worker, int row) {
    if (!now_.cells[row].empty()) offer(worker, row, now_.rows[row]);
  });
  gather_edges();
  multiply(branch);
  const bool fits = bytes_ <= kMostStepBytes;
  // Each step works in the memory of the one before the last, since fresh pages are slow.
  std::swap(now_, next_);
  next_.rows.clear();
  next_.columns.clear();
  if (!fits) now_ = {};
  return fits;
}

// Gives the workers' rows one numbering, and sorts the edges by counting.
void CensusMatrix::gather_edges() {
  std::swap(next_.rows, workers_[0]->rows_);
  for (const auto& worker : std::span(workers_).subspan(1)) {
    const RowPool& rows = worker->rows_;
    std::vector<int> numbers(static_cast<std::size_t>(rows.size()));
    constexpr int kAtOnce = 16;
    for (int first = 0; first < rows.size(); first += kAtOnce) {
      watch_.tick(2);
      const int count = std::min(kAtOnce, rows.size() - first);
      std::array<std::uint32_t, kAtOnce> hashes;
      for (int index = 0; index < count; ++index)
        next_.rows.prefetch(hashes[index] = RowPool::hash_of(rows[first + index]));
      for (int index = 0; index < count; ++index)
        numbers[first + index] = next_.rows.number(rows[first + index], hashes[index]);
    }
    for (Edge& edge : worker->edges_) edge.to = numbers[edge.to];
    worker->rows_.clear();
  }
  first_edges_.assign(static_cast<std::size_t>(next_.rows.size()) + 1, 0);
  for (const auto& worker : workers_) {
    for (const Edge& edge : worker->edges_) ++first_edges_[edge.to];
  }
  std::partial_sum(first_edges_.begin(), first_edges_.end(), first_edges_.begin());
  edges_.resize(first_edges_.back());
  for (const auto& worker : workers_) {
    for (const Edge& edge : worker->edges_) edges_[--first_edges_[edge.to]] = edge;
    worker->edges_.clear();
  }
}

void CensusMatrix::multiply(Slot branch) {
  new_columns_.clear();
  const auto columns = static_cast<std::size_t>(now_.columns.size());
  for (const Edge& edge : edges_) {
    if (edge.of_column >= length(new_columns_))
      new_columns_.resize(static_cast<std::size_t>(edge.of_column) + 1);
    if (!new_columns_[edge.of_column].empty()) continue;
    bytes_ += columns * sizeof(int);
    if (bytes_ > kMostStepBytes) break;
    new_columns_[edge.of_column] = std::vector<std::atomic<int>>(columns);
  }
  share_out(next_.rows.size(), [&](Worker& worker, int row) { worker.sum_row(row, branch); });
  next_.cells.assign(static_cast<std::size_t>(next_.rows.size()), {});
  next_.stores.resize(workers_.size());
  for (std::size_t member = 0; member < workers_.size(); ++member) {
    Worker* worker = workers_[member].get();
    next_.stores[member].swap(worker->cells_);
    worker->cells_.clear();
    const std::span store(next_.stores[member]);
    std::size_t begin = 0;
    for (const auto& [row, end] : worker->row_ends_)
      next_.cells[row] = store.first(end).subspan(std::exchange(begin, end));
    worker->row_ends_.clear();
  }
}

std::size_t CensusMatrix::cell_count() const {
  std::size_t count = 0;
  for (const std::span<Cell> row : now_.cells) count += row.size();
  return count;
}

void CensusMatrix::keep_the_best(std::size_t most_cells, const std::function<double(RowPool::Row)>& ahead) {
  std::vector<float> promise;
  for (int row = 0; row < now_.rows.size(); ++row) {
    const double of_row = ahead(now_.rows[row]);
    for (const Cell& cell : now_.cells[row])
      promise.push_back(static_cast<float>(of_row + std::log(static_cast<double>(cell.ways))));
    watch_.tick();
  }
  std::vector<float> ranked = promise;
  const auto last_kept = ranked.begin() + static_cast<std::ptrdiff_t>(most_cells) - 1;
  std::ranges::nth_element(ranked, last_kept, std::greater());
  auto ties_left = std::count(ranked.begin(), last_kept + 1, *last_kept);
  auto next = promise.begin();
  for (std::span<Cell>& row : now_.cells) {
    std::size_t kept = 0;
    for (const Cell cell : row) {
      const float own = *next++;
      if (own > *last_kept || (own == *last_kept && ties_left-- > 0)) row[kept++] = cell;
    }
    row = row.first(kept);
  }
}

void CensusMatrix::add_to(Count& total) const {
  for (const std::span<Cell> row : now_.cells) {
    for (const Cell& cell : row) add_saturating(total, cell.ways, 1);
  }
}

std::size_t CensusMatrix::Worker::bytes() const {
  return sizeof(std::uint64_t) * (rows_.words() + column_words_) + sizeof(Edge) * edges_.size() +
         sizeof(Cell) * cells_.size();
}

void CensusMatrix::Worker::follow(int row, const Fillings& fillings, int of_column, Count size,
                                  unsigned flags) {
  OpenThreats& threats = matrix_.row_threats_;
  auto& last = last_followed_;
  if (last.from != row || last.fillings != fillings || last.flags != flags) {
    last = {row, kForbidden, fillings, flags};
    const RowPool::Row before = matrix_.now_.rows[row];
    const auto is_barred = [&](const Filling& each) {
      return each.slot != kNoSlot && threats.forbids(before, each.slot, each.kind);
    };
    if (std::ranges::any_of(fillings, is_barred)) return;
    watch_->tick(1 + length(before) / 64);
    state_.assign(before.begin(), before.end());
    state_[0] = flags;
    for (const Filling& each : fillings) {
      if (each.slot != kNoSlot && !threats.fill(state_, each.slot, each.kind, spare_)) return;
    }
    last.to = rows_.number(state_);
  } else if (last.to != kForbidden && edges_.back().of_column == of_column) {
    edges_.back().size += size;
    return;
  }
  if (last.to != kForbidden) edges_.push_back({row, last.to, of_column, size});
}

int CensusMatrix::Worker::changed_column(int column, Slot branch, int kind) {
  const RowPool::Row before = matrix_.now_.columns[column];
  state_.assign(before.begin(), before.end());
  watch_->tick(1 + length(state_) / 64);
  if (branch != kNoSlot && !matrix_.column_threats_.fill(state_, branch, kind, spare_))
    return kForbiddenColumn;
  const std::uint32_t hash = RowPool::hash_of(state_);
  // It is held so briefly that to fall asleep on it would cost far more than to try again.
  constexpr int kTries = 200;
  std::unique_lock lock(matrix_.columns_mutex_, std::defer_lock);
  for (int tries = 0; !lock.try_lock() && tries < kTries;) ++tries;
  if (!lock) lock.lock();
  RowPool& columns = matrix_.next_.columns;
  const std::size_t words = columns.words();
  const int number = columns.number(state_, hash);
  column_words_ += columns.words() - words;
  return kFirstColumn + number;
}

// A new row is a sum over the edges into it.
void CensusMatrix::Worker::sum_row(int row, Slot branch) {
  // The forbidden cells have a sum too, so that the inner loop need not branch. It never counts as touched.
  sums_.resize(std::max<std::size_t>(sums_.size(), kFirstColumn));
  touched_.resize(sums_.size());
  sums_[kForbiddenColumn] = 1;
  int touched_count = 0;
  for (std::size_t index = matrix_.first_edges_[row]; index < matrix_.first_edges_[row + 1]; ++index) {
    const Edge edge = matrix_.edges_[index];
    std::atomic<int>* const places = matrix_.new_columns_[edge.of_column].data();
    const std::span<const Cell> cells = matrix_.now_.cells[edge.from];
    watch_->tick(static_cast<int>((cells.size() + index % 256) / 256));
    Count* sums = sums_.data();
    int* touched = touched_.data();
    auto known = static_cast<unsigned>(sums_.size() - 1);
    for (const Cell& cell : cells) {
      int place = places[cell.column].load(std::memory_order_relaxed);
      if (static_cast<unsigned>(place - 1) >= known) [[unlikely]] {
        if (place == kUnknownColumn)
          places[cell.column].store(place = changed_column(cell.column, branch, edge.of_column),
                                    std::memory_order_relaxed);
        sums_.resize(std::max(sums_.size(), static_cast<std::size_t>(place) + 1));
        touched_.resize(sums_.size());
        sums = sums_.data();
        touched = touched_.data();
        known = static_cast<unsigned>(sums_.size() - 1);
      }
      Count sum = sums[place];
      touched[touched_count] = place;
      touched_count += sum == 0 ? 1 : 0;
      add_saturating(sum, cell.ways, edge.size);
      sums[place] = sum;
    }
  }
  for (const int place : std::span(touched_).first(touched_count))
    cells_.push_back({place - kFirstColumn, std::exchange(sums_[place], 0)});
  row_ends_.emplace_back(row, cells_.size());
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
