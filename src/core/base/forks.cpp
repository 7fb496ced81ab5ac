#include "base/forks.h"

#include <atomic>

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <pthread.h>
#endif

namespace pyboard {

int process_generation() {
  static std::atomic<int> generation = 0;
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
  [[maybe_unused]] static const int kRegistered = pthread_atfork(nullptr, nullptr, [] { ++generation; });
#endif
  return generation;
}

}  // namespace pyboard
