#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Multiverse::Multiverse(Rules rules, std::vector<Timeline> timelines, Line lowest_line)
    : rules_(std::move(rules)),
      timelines_(std::move(timelines)),
      centre_(timelines_.data() - lowest_line),
      lowest_(lowest_line),
      highest_(lowest_line + length(timelines_) - 1) {
  spread(kMargin + 1);
  find_active_lines();
  mover_ = colour_of(present_ply());
}

Multiverse::Multiverse(const Multiverse& other)
    : rules_(other.rules_),
      timelines_(other.timelines_),
      centre_(timelines_.data() + (other.centre_ - other.timelines_.data())),
      lowest_(other.lowest_),
      highest_(other.highest_),
      lowest_active_(other.lowest_active_),
      highest_active_(other.highest_active_),
      mover_(other.mover_),
      turns_played_(other.turns_played_) {}

// Adds this many empty timelines at each end.
void Multiverse::spread(int margin) {
  std::vector<Timeline> wider(timelines_.size() + 2 * static_cast<std::size_t>(margin));
  std::ranges::move(timelines_, wider.begin() + margin);
  centre_ = wider.data() + margin + (centre_ - timelines_.data());
  timelines_ = std::move(wider);
}

void Multiverse::add_branch(const Move& move) {
  const Line line = next_line();
  const auto index = centre_ + line - timelines_.data();
  if (index < kMargin || index + kMargin >= length(timelines_)) spread(length(timelines_) / 2);
  timeline(line).restart(ply_of(move.to.turn, mover_) + 1);
  timeline(line).push(arrival(move));
  (mover_ == kWhite ? highest_ : lowest_) = line;
  find_active_lines();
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

template <class Combine>
PYBOARD_INLINE std::uint64_t Multiverse::combined_hashes(Combine with) {
  std::uint64_t key = static_cast<std::uint64_t>(4 * lowest_ + 2 * mover_) + (rules_.even ? 1 : 0);
  for (Line line = lowest_; line <= highest_; ++line) key = with(key, timeline(line).hash());
  return key;
}

// A timeline's hash is well mixed already, so one product for each is enough.
std::uint64_t Multiverse::key() {
  return combined_hashes(
      [](std::uint64_t key, std::uint64_t hash) { return std::rotl(key, 29) * kGoldenGamma + hash; });
}

std::uint64_t Multiverse::lasting_key() { return combined_hashes(combine); }

}  // namespace pyboard::PYBOARD_PATH::chess5d
