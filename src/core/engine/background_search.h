// A search on a thread of its own, over a copy of the game.
#pragma once

#include <future>

#include "base/forks.h"
#include "base/thread.h"
#include "engine/engine.h"

namespace pyboard {

class PYBOARD_EXPORT BackgroundSearch {
 public:
  BackgroundSearch(std::shared_ptr<Engine> engine, const Game& game, SearchOptions options);
  ~BackgroundSearch();

  std::optional<SearchReport> latest() const;
  bool done() const;
  void stop() { control_.stop(); }
  // Gives the answer or throws the search's error. `waiting` can end the wait, and the search then goes on.
  SearchReport wait(Control& waiting) const;

 private:
  void publish(const SearchReport& report);

  bool is_parents() const { return generation_ != process_generation(); }

  int generation_ = process_generation();
  Control control_;
  mutable std::mutex mutex_;
  std::optional<SearchReport> latest_;
  std::packaged_task<SearchReport()> task_;
  std::shared_future<SearchReport> answer_;
  // Last, so that it has ended before anything that it uses is destroyed.
  std::optional<Thread> thread_;
};

}  // namespace pyboard
