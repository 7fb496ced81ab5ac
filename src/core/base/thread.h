// Threads with room for the deepest search. The system's default is 512 KB on macOS and 128 KB with musl.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "base/control.h"

namespace pyboard {

class Thread {
 public:
  // Throws if the system has no more threads. `work` must not throw.
  explicit Thread(std::function<void()> work);
  Thread(Thread&& other) noexcept;
  Thread& operator=(Thread&& other) noexcept;
  // Waits for the work to end, except in a forked child, which does not have the thread.
  ~Thread();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

bool has_deep_stack();
// Waits for `job`, and passes on what it throws.
void run_on_new_thread(Control& control, const std::function<void()>& job);

// Runs a job that may recurse far: here if the caller's stack has room, and otherwise on a thread of ours.
template <class Job>
auto with_deep_stack(Control& control, Job job) {
  if (has_deep_stack()) return job();
  std::optional<decltype(job())> result;
  run_on_new_thread(control, [&] { result.emplace(job()); });
  return *std::move(result);  // NOLINT(bugprone-unchecked-optional-access): the job has returned
}

}  // namespace pyboard
