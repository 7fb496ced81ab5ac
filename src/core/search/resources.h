// What an Engine lends to each search.
#pragma once

#include <memory>
#include <span>

#include "base/crew.h"
#include "game/network.h"
#include "search/transposition_table.h"

namespace pyboard {

// What one thread keeps from search to search, such as its histories.
class ThreadMemory {
 public:
  virtual ~ThreadMemory() = default;
  virtual void forget() = 0;
};

struct SearchResources {
  TranspositionTable& table;
  Crew& crew;
  std::span<std::unique_ptr<ThreadMemory>> memories;  // by member of the crew
  const Network* network = nullptr;                   // in place of its game's built-in one

  template <class Memory>
  Memory& memory(int member) const {
    std::unique_ptr<ThreadMemory>& kept = memories[member];
    if (dynamic_cast<Memory*>(kept.get()) == nullptr) kept = std::make_unique<Memory>();
    return static_cast<Memory&>(*kept);
  }
};

}  // namespace pyboard
