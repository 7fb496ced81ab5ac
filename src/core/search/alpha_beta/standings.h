// The root's best lines, which all threads of a search add to. Each thread reads its own copy, and takes the
// lock only when a line has changed.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "search/score.h"

namespace pyboard::PYBOARD_PATH::search {

template <class Turn>
struct RootLine {
  std::vector<Turn> turns;
  int score;
  // After its first turn. Two orders of the same moves are one turn, which shows in where they lead.
  std::uint64_t key;
};

template <class Turn>
class Standings {
 public:
  using Line = RootLine<Turn>;

  // Lines are kept best first.
  struct Copy {
    int revision = -1;
    int depth = 0;            // the last that was finished
    bool is_forced = false;   // there is only one turn
    std::vector<Line> lines;  // the answer, with what an unfinished depth has added
    std::vector<Line> found;  // at the depth in hand

    bool has_found(std::uint64_t key) const { return std::ranges::count(found, key, &Line::key) > 0; }
  };

  // `first` is the answer until a depth gives another.
  Standings(Line first, int wanted) : now_{0, 0, false, {std::move(first)}, {}}, wanted_(wanted) {}

  // Before the threads start: an earlier search has finished this depth.
  void skip_to(int depth, Line best) { now_ = {0, depth, false, {std::move(best)}, {}}; }

  int wanted() const { return wanted_; }

  // Returns whether the copy was out of date.
  bool refresh(Copy& copy) const {
    if (copy.revision == revision_.load(std::memory_order_relaxed)) return false;
    const std::lock_guard lock(mutex_);
    copy = now_;
    return true;
  }

  // The turn has beaten the best, and is the one to play even if there is no time to learn by how much.
  void back(int depth, Line line) {
    change(depth, [&] {
      if (wanted_ == 1 && line.score > now_.found[0].score) now_.lines = {std::move(line)};
    });
  }

  void add(int depth, Line line) {
    change(depth, [&] {
      std::vector<Line>& found = now_.found;
      if (!now_.has_found(line.key))
        found.insert(std::ranges::upper_bound(found, line.score, std::greater(), &Line::score), line);
      if (length(found) > wanted_) found.pop_back();
      // An unfinished depth is worth keeping once it covers the old lines, unless it would claim a mate that
      // an unsearched turn might escape.
      if (found.size() >= now_.lines.size() && found[0].score > -kProven) now_.lines = found;
    });
  }

  // A depth that has not seen every turn proves no loss.
  void finish(int depth, bool has_seen_every_turn, bool is_forced) {
    change(depth, [&] {
      if (now_.found[0].score < -kProven && !has_seen_every_turn) {
        for (Line& line : now_.found) line.score = short_of_mate(line.score);
      }
      now_ = {now_.revision, depth, is_forced, std::move(now_.found), {}};
    });
  }

 private:
  // A thread whose depth another has finished is too late.
  template <class Change>
  void change(int depth, Change change) {
    const std::lock_guard lock(mutex_);
    if (depth != now_.depth + 1) return;
    change();
    revision_ = ++now_.revision;
  }

  mutable std::mutex mutex_;
  Copy now_;
  std::atomic<int> revision_ = 0;
  int wanted_;
};

}  // namespace pyboard::PYBOARD_PATH::search
