// Threads that stay on between jobs. A batch's step or a short search is over sooner than a thread starts.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/control.h"
#include "base/forks.h"
#include "base/thread.h"

namespace pyboard {

class Crew {
 public:
  // The caller is one of the `threads`.
  explicit Crew(int threads);
  ~Crew();

  int size() const { return static_cast<int>(shares_.size()); }

  // Runs `work(0)` here, and `work(member)` on each other thread that wakes before that ends. The first
  // failure aborts `control`, and is thrown once every thread has left.
  void run(Control& control, const std::function<void(int member)>& work);

  // Covers [0, count) in pieces. Each thread starts on the same share every time, so its data stays in its
  // cache, and then helps the others.
  void share_out(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)>& work);

 private:
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  // Not `atomic::wait`, which can miss its signal with GCC 12 on any system but Linux.
  struct Bell {
    std::mutex mutex;
    std::condition_variable rung;
  };

  void announce_job();
  void await_job_after(std::uint64_t seen);
  void serve(int member);
  void take_part(int member);
  void hire();
  void dismiss();
  // Returns whether this is a forked child, which has none of the threads.
  bool forget_parents_threads();

  std::vector<Share> shares_;
  std::unique_ptr<Bell> bell_ = std::make_unique<Bell>();
  std::vector<Thread> threads_;
  int generation_ = process_generation();
  const std::function<void(int)>* work_ = nullptr;
  Control* control_ = nullptr;
  std::atomic<std::uint64_t> jobs_ = 0;
  // A thread that wakes late finds the job closed, so the caller waits only for those inside.
  std::atomic<std::uint64_t> open_job_ = 0;
  std::atomic<bool> dismissed_ = false;
  std::atomic<int> inside_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace pyboard
