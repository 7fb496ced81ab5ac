#include "chess5d/rules/timeline.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::chess5d {

void Snapshot::find_attacked() const {
  attacked_squares = ~unattacked(board, !mover, kEverySquare, board.occupied());
  known |= kAttacked;
}

void Snapshot::find_royal_lines() const {
  lines_of_royals = royal_lines_of(board, !mover);
  known |= kRoyalLines;
}

Timeline::Timeline(const Timeline& other) : end_(other.end_), last_ply_(other.last_ply_), size_(other.size_) {
  if (size_ > 0) {
    grow();
  } else {
    end_ = nullptr;
  }
}

// Also gives a copy boards of its own.
void Timeline::grow() {
  const int capacity = size_ + size_ / 2 + 4;
  // The spare room stays untouched, since most copies never use it.
  std::unique_ptr<Snapshot, Release> larger(static_cast<Snapshot*>(::operator new(
      sizeof(Snapshot) * static_cast<std::size_t>(capacity), std::align_val_t{alignof(Snapshot)})));
  end_ = std::uninitialized_copy(end_ - size_, end_, larger.get());
  snapshots_ = std::move(larger);
  capacity_ = capacity;
}

std::uint64_t Timeline::hash_new_boards() {
  Snapshot* next = end_ - 1;
  while (next != snapshots_.get() && next[-1].hash == 0) --next;
  std::uint64_t hash = next != snapshots_.get() ? next[-1].hash : static_cast<std::uint64_t>(first_ply());
  for (; next != end_; ++next) hash = next->hash = combine(hash, next->board.hash());
  return hash;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
