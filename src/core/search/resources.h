// What an Engine lends to each search.
#pragma once

#include <memory>
#include <span>

#include "base/crew.h"
#include "game/network.h"
#include "search/board_table.h"
#include "search/transposition_table.h"

namespace pyboard {

// What one thread keeps from search to search, such as its histories.
class ThreadMemory {
 public:
  virtual ~ThreadMemory() = default;
  virtual void forget() = 0;
};

// The mate that the last search announced, with what it proved on the way.
class KeptMate {
 public:
  virtual ~KeptMate() = default;
};

struct SearchResources {
  TranspositionTable& table;
  BoardTable& boards;
  Crew& crew;
  std::span<std::unique_ptr<ThreadMemory>> memories;  // by member of the crew
  std::unique_ptr<KeptMate>& kept_mate;
  const Network* network = nullptr;  // in place of its game's built-in one

  template <class Memory>
  Memory& memory(int member) const {
    std::unique_ptr<ThreadMemory>& kept = memories[member];
    if (dynamic_cast<Memory*>(kept.get()) == nullptr) kept = std::make_unique<Memory>();
    return static_cast<Memory&>(*kept);
  }
};

}  // namespace pyboard
