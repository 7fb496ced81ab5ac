// What one thread keeps from one 5D search to the next.
#pragma once

#include "chess5d/evaluation/evaluator.h"
#include "chess5d/play/board_cache.h"
#include "chess5d/play/corrections.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct SearchMemory final : ThreadMemory {
  MoveHistory steps;
  std::array<std::array<std::array<std::int16_t, kLandings>, 2>, 2>
      jumps{};  // by colour, and whether it branches
  Corrections corrections;
  BoardCache boards;
  Evaluator values;

  void forget() override {
    steps.forget();
    jumps = {};
    corrections.forget();
    boards.forget();
    values.forget();
  }
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
