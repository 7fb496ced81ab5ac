#include "base/sweeper.h"

#include <atomic>
#include <list>
#include <mutex>

#include "base/thread.h"

namespace pyboard {

namespace {

struct Sweep {
  std::shared_ptr<void> garbage;
  std::atomic<bool> is_done = false;
  std::optional<Thread> thread;
};

thread_local bool is_sweeper = false;

}  // namespace

void sweep_away(std::shared_ptr<void> garbage) noexcept {
  // The parts of a large structure may be large too, and need no further threads.
  if (is_sweeper) return;
  static std::mutex mutex;
  static std::list<Sweep> sweeps;
  const std::lock_guard lock(mutex);
  sweeps.remove_if([](const Sweep& sweep) { return sweep.is_done.load(); });
  std::list<Sweep> added;
  try {
    Sweep& sweep = added.emplace_back();
    sweep.garbage = std::move(garbage);
    sweep.thread.emplace([&sweep] {
      is_sweeper = true;
      sweep.garbage = nullptr;
      sweep.is_done = true;
    });
    sweeps.splice(sweeps.end(), added);
  } catch (const std::exception&) {
    is_sweeper = true;
    added.clear();
    garbage = nullptr;
    is_sweeper = false;
  }
}

}  // namespace pyboard
