// The positions from the root of a search to its present node.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/watch.h"
#include "chess/orthodox/notation.h"

namespace pyboard::PYBOARD_PATH::chess {

class Trail {
 public:
  using Turn = Step;

  // `keys` ends with the root's.
  Trail(const Orthodox& root, std::vector<std::uint64_t> keys) : positions_{root}, keys_(std::move(keys)) {}

  const Orthodox& now() const { return positions_.back(); }
  bool has_before() const { return positions_.size() > 1; }
  const Orthodox& before() const { return positions_.end()[-2]; }
  std::uint64_t key() const { return keys_.back(); }
  bool in_check() const { return now().in_check(); }
  bool has_turn() const { return now().count_moves() > 0; }
  std::optional<Step> any_turn(Watch& /*watch*/) const {
    return has_turn() ? std::optional(now().steps()[0]) : std::nullopt;
  }
  Step last_turn() const { return steps_.back(); }
  static std::string text(Step step) { return uci_of(step); }

  void play(Step step) {
    positions_.push_back(now().after(step));
    keys_.push_back(now().key());
    steps_.push_back(step);
  }
  void undo(Step /*step*/) {
    positions_.pop_back();
    keys_.pop_back();
    steps_.pop_back();
  }

 protected:
  // Since the last capture or pawn move, and ending with the present position's.
  std::span<const std::uint64_t> repeatable_keys() const {
    return std::span(keys_).last(static_cast<std::size_t>(std::min(now().quiet_plies + 1, length(keys_))));
  }

 private:
  std::vector<Orthodox> positions_;
  std::vector<std::uint64_t> keys_;
  std::vector<Step> steps_;
};

}  // namespace pyboard::PYBOARD_PATH::chess
