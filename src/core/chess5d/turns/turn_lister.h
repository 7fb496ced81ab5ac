// Every legal turn of one position, for a caller that may want only the first few.
#pragma once

#include <utility>

#include "chess5d/turns/turn_finder.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class TurnLister {
 public:
  // `watch` must outlive it, and is of no use once that has stopped it.
  TurnLister(Multiverse multiverse, bool mid_turn, Watch& watch)
      : multiverse_(std::move(multiverse)), mid_turn_(mid_turn), watch_(watch) {}
  TurnLister(const TurnLister&) = delete;
  TurnLister& operator=(const TurnLister&) = delete;

  // Nothing when it has worked for `patience` units since the call. It can then be called again.
  std::optional<bool> next_within(std::int64_t patience) {
    if (ended_) return false;
    const std::optional<bool> found = std::exchange(started_, true) ? turns_.next_within(patience) : first();
    ended_ = !found.value_or(true);
    return found;
  }
  bool next() { return next_within(Enumerator::kEndless).value_or(false); }
  const Turn& moves() { return turns_.moves(); }

 private:
  // Where the enumerator's own order gets lost, it starts again from a turn that the finder knows.
  bool first() {
    constexpr int kPatience = 4000;
    turns_.start(multiverse_, mid_turn_, watch_);
    if (const std::optional<bool> found = turns_.next_within(kPatience)) return *found;
    turns_.abandon();
    TurnFinder finder;
    if (!finder.find(multiverse_, mid_turn_, watch_)) return false;
    turns_.start_at(multiverse_, mid_turn_, watch_, finder.moves());
    return turns_.next();
  }

  Multiverse multiverse_;
  bool mid_turn_;
  Watch& watch_;
  Enumerator turns_;
  bool started_ = false, ended_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
