#pragma once

#include "base/random.h"
#include "chess5d/turns/enumerator.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Turns in a random order, in which every legal turn can come first.
class RandomOrder final : public MoveOrder {
 public:
  explicit RandomOrder(std::uint64_t seed) : random_(seed) {}
  int score(const Move& /*move*/) override { return random_.below(kRange); }
  // Half the time, a skip beats every move.
  int skip_score() override { return random_.below(2 * kRange); }

 private:
  static constexpr int kRange = 1 << 20;
  Random random_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
