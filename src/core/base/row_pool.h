// Numbers rows of words from 0, and gives equal rows the same number.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/bits.h"
#include "base/index.h"
#include "base/random.h"

namespace pyboard::PYBOARD_PATH {

class RowPool {
 public:
  using Row = std::span<const std::uint64_t>;

  int size() const { return length(starts_) - 1; }
  std::size_t words() const { return words_.size(); }
  // Valid until the next `number`.
  Row operator[](int index) const {
    return {words_.data() + starts_[index], words_.data() + starts_[index + 1]};
  }

  static std::uint32_t hash_of(Row row) {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : row) sum = (std::rotl(sum, 29) ^ word) * kGoldenGamma;
    return static_cast<std::uint32_t>(mix(sum));
  }
  void prefetch(std::uint32_t hash) const { prefetch_line(&cells_[hash & (cells_.size() - 1)]); }

  int number(Row row) { return number(row, hash_of(row)); }
  int number(Row row, std::uint32_t hash) {
    Cell& cell = find(hash, [&](int index) { return std::ranges::equal((*this)[index], row); });
    if (cell.index >= 0) return cell.index;
    cell = {hash, size()};
    words_.insert(words_.end(), row.begin(), row.end());
    starts_.push_back(words_.size());
    if (2 * size() > length(cells_)) grow();
    return size() - 1;
  }

  // Keeps its memory, and expects about as many rows again.
  void clear() {
    cells_.assign(std::max<std::size_t>(64, std::bit_floor(2 * starts_.size())), {});
    words_.clear();
    starts_.resize(1);
  }

 private:
  struct Cell {
    std::uint32_t hash = 0;
    int index = -1;
  };

  template <class Test>
  Cell& find(std::uint32_t hash, Test matches) {
    for (std::size_t place = hash;; ++place) {
      Cell& cell = cells_[place & (cells_.size() - 1)];
      if (cell.index < 0 || (cell.hash == hash && matches(cell.index))) return cell;
    }
  }

  void grow() {
    std::vector<Cell> old(2 * cells_.size());
    old.swap(cells_);
    for (const Cell& cell : old) {
      if (cell.index >= 0) find(cell.hash, [](int /*index*/) { return false; }) = cell;
    }
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::size_t> starts_ = {0};
  std::vector<Cell> cells_ = std::vector<Cell>(64);
};

}  // namespace pyboard::PYBOARD_PATH
