// The number of legal turns, by whichever method suits the position.
#pragma once

#include <memory>

#include "base/limits.h"
#include "base/team.h"
#include "base/watch.h"
#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Counter {
 public:
  Counter();
  // A copy has working memory of its own.
  Counter(const Counter& /*other*/) : Counter() {}
  Counter& operator=(const Counter&) = delete;
  ~Counter();

  // A team shares the work where the position is tangled.
  Count count(const Multiverse& multiverse, bool mid_turn, Watch& watch, Team* team = nullptr);
  // The count or `limit`, whichever is less, for little more than it would cost to list that many turns.
  Count count_up_to(Count limit, const Multiverse& multiverse, bool mid_turn, Watch& watch);

 private:
  class Methods;
  std::unique_ptr<Methods> methods_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
