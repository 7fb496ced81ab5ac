// Threads that stay on between jobs. A batch's step is over sooner than a new thread could start.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pyboard {

class Crew {
 public:
  using Work = std::function<void(std::size_t begin, std::size_t end)>;

  // The caller is one of the `threads`.
  explicit Crew(int threads);
  ~Crew();

  // Covers [0, count) in pieces. Each thread starts on the same share every time, so its data stays in its
  // cache, and then helps the others. The first failure is thrown at the end.
  void run(std::size_t count, const Work& work);

 private:
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void serve(std::size_t member);
  void take_pieces(std::size_t member);
  void dismiss();

  std::vector<Share> shares_;
  std::vector<std::thread> threads_;
  const Work* work_ = nullptr;
  std::atomic<unsigned> jobs_ = 0;
  // A thread that wakes late finds the job closed, so the caller waits only for those inside.
  std::atomic<bool> open_ = false, dismissed_ = false;
  std::atomic<int> inside_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace pyboard
