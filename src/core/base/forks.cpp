#include "base/forks.h"

#include <atomic>

#include "base/system_threads.h"

namespace pyboard {

int process_generation() {
  static std::atomic<int> generation = 0;
  [[maybe_unused]] static const bool kRegistered = (call_in_forked_children([] { ++generation; }), true);
  return generation;
}

}  // namespace pyboard
