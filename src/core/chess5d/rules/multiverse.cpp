#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void Timeline::grow() {
  const int capacity = capacity_ + capacity_ / 2 + 4;
  snapshots_.resize(static_cast<std::size_t>(capacity));
  capacity_ = capacity;
}

std::uint64_t Timeline::hash() {
  int known = size_ - 1;
  while (known >= 0 && snapshots_[known].hash == 0) --known;
  std::uint64_t hash = known >= 0 ? snapshots_[known].hash : static_cast<std::uint64_t>(first_ply_);
  for (int index = known + 1; index < size_; ++index) {
    hash = snapshots_[index].hash = combine(hash, snapshots_[index].board.hash());
  }
  return hash;
}

Multiverse::Multiverse(Rules rules, std::vector<Timeline> timelines, Line lowest_line)
    : rules_(std::move(rules)),
      timelines_(std::move(timelines)),
      origin_(-lowest_line),
      lowest_(lowest_line),
      highest_(lowest_line + length(timelines_) - 1) {
  mover_ = colour_of(present_ply());
}

Ply Multiverse::present_ply() const {
  Ply present(INT_MAX);
  for (Line line = lowest_; line <= highest_; ++line) {
    if (is_active(line)) present = std::min(present, timeline(line).last_ply());
  }
  return present;
}

void Multiverse::widen() {
  const int spare = length(timelines_) / 2 + 2;
  std::vector<Timeline> wider(timelines_.size() + 2 * static_cast<std::size_t>(spare));
  std::ranges::move(timelines_, wider.begin() + spare);
  timelines_ = std::move(wider);
  origin_ += spare;
}

void Multiverse::add_branch(const Move& move) {
  const Line line = next_line();
  if (line + origin_ < 0 || line + origin_ >= length(timelines_)) widen();
  timeline(line).restart(ply_of(move.to.turn, mover_) + 1);
  timeline(line).push(arrival(move));
  (mover_ == kWhite ? highest_ : lowest_) = line;
}

bool Multiverse::play_unchecked(const Move& move) {
  if (!move.is_jump()) {
    add_step(move);
    return false;
  }
  const bool branches = !is_head(move.to);
  if (branches) {
    add_branch(move);
  } else {
    add_arrival(move);
  }
  add_departure(move.from);
  return branches;
}

void Multiverse::undo(const Move& move, bool branched) {
  remove_head(move.from.line);
  if (branched) {
    remove_branch();
  } else if (move.is_jump()) {
    remove_head(move.to.line);
  }
}

std::uint64_t Multiverse::key() {
  std::uint64_t key = static_cast<std::uint64_t>(4 * lowest_ + 2 * mover_) + (rules_.even ? 1 : 0);
  for (Line line = lowest_; line <= highest_; ++line) key = combine(key, timeline(line).hash());
  return key;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
