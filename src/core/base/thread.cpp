#include "base/thread.h"

#include <chrono>
#include <cstdint>
#include <future>

#include "base/forks.h"
#include "base/system_threads.h"

namespace pyboard {

namespace {
// Address space, not memory: only the pages that are used count.
constexpr std::size_t kStackBytes = 16 << 20;
constexpr std::size_t kDeepEnough = 3 << 20;
}  // namespace

struct Thread::Running {
  explicit Running(std::function<void()> given) : work(std::move(given)) {
    if (!start_system_thread(handle, kStackBytes, work)) throw Error(Fault::kLimit, "cannot start a thread");
  }
  Running(const Running&) = delete;
  ~Running() {
    if (generation == process_generation()) join_system_thread(handle);
  }

  std::function<void()> work;
  int generation = process_generation();
  SystemThread handle{};
};

Thread::Thread(std::function<void()> work) : running_(std::make_unique<Running>(std::move(work))) {}
Thread::Thread(Thread&&) noexcept = default;
Thread& Thread::operator=(Thread&&) noexcept = default;
Thread::~Thread() = default;

bool has_deep_stack() {
  // Asking can mean reading a file.
  thread_local const std::uintptr_t lowest = lowest_stack_address();
  const char here = 0;
  return reinterpret_cast<std::uintptr_t>(&here) - lowest >= kDeepEnough;
}

void run_on_new_thread(Control& control, const std::function<void()>& job) {
  std::packaged_task<void()> task(job);
  std::future<void> done = task.get_future();
  const Thread thread([&] { task(); });
  // Only this thread can notice an interrupt.
  while (done.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) control.should_stop();
  done.get();
}

}  // namespace pyboard
