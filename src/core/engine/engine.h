// The owner of all that outlives a search: the tables, each thread's histories, the threads and their
// options.
#pragma once

#include "game/game.h"
#include "search/resources.h"

namespace pyboard {

struct EngineOptions {
  int threads = 1;
  std::int64_t hash_megabytes = 16;
};

// It does one thing at a time. A call that meets another fails, so that no callback can deadlock it.
class PYBOARD_EXPORT Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  ~Engine();

  // Keeps what the change does not touch. A failure changes nothing.
  void configure(const EngineOptions& options);
  // In place of the built-in network of its game. With none, every game has its own again.
  void use(std::shared_ptr<const Network> network);
  // After this, a search on one thread with no time limit gives what it would on a new engine.
  void clear();
  // The same, except that a search which would lose a mate that the last one announced gives that mate.
  void clear_all_but_mate();

  // Throws what `search` would for these options.
  static void check(const SearchOptions& options);
  SearchReport search(const Game& game, const SearchOptions& options, Control& control,
                      const SearchListener& listener = {});

 private:
  class Claim;

  void forget();
  void forget_tables();

  EngineOptions options_;
  TranspositionTable table_;
  BoardTable boards_;
  std::unique_ptr<Crew> crew_;
  std::vector<std::unique_ptr<ThreadMemory>> memories_;
  std::unique_ptr<KeptMate> kept_mate_;
  std::shared_ptr<const Network> network_;
  std::uint64_t rules_key_ = 0;
  std::atomic<bool> busy_ = false;
};

}  // namespace pyboard
