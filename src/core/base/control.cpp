#include "base/control.h"

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <vector>

#include "base/limits.h"

namespace pyboard {

namespace {
constexpr double kInterruptPeriod = 0.02;
}

double Control::age() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - created_).count();
}

void Control::set_pondering(bool pondering) {
  if (pondering_ && !pondering) start_clock();
  pondering_ = pondering;
}

void Control::set_interrupt_check(std::function<bool()> interrupted) {
  interrupted_ = std::move(interrupted);
  interrupt_thread_ = std::this_thread::get_id();
  next_interrupt_check_ = age() + kInterruptPeriod;
}

bool Control::should_stop() {
  const double now = age();
  if (now >= timeout_ || (request_ != nullptr && *request_)) stop();
  if (interrupted_ && std::this_thread::get_id() == interrupt_thread_ && now >= next_interrupt_check_) {
    next_interrupt_check_ = now + kInterruptPeriod;
    if (interrupted_()) abort();
  }
  return stopped_;
}

std::size_t checked_thread_count(int count) {
  if (count < 1 || count > kMaxThreads) {
    throw Error(Fault::kLimit, std::to_string(count) + " threads: the limit is 1 to 1,024");
  }
  return static_cast<std::size_t>(count);
}

void run_on_threads(int count, Control& control, const std::function<void(int)>& work) {
  std::mutex mutex;
  std::condition_variable one_ended;
  std::size_t ended = 0;
  std::exception_ptr failure;
  const auto fail = [&](const std::exception_ptr& cause) {
    const std::lock_guard lock(mutex);
    if (!failure) failure = cause;
    control.abort();
  };
  const auto run = [&](int index) {
    try {
      work(index);
    } catch (...) {
      fail(std::current_exception());
    }
    const std::lock_guard lock(mutex);
    ++ended;
    one_ended.notify_one();
  };

  std::vector<std::thread> threads;
  threads.reserve(checked_thread_count(count) - 1);
  try {
    for (int index = 1; index < count; ++index) threads.emplace_back(run, index);
  } catch (const std::system_error&) {
    fail(std::make_exception_ptr(Error(Fault::kLimit, "cannot start " + std::to_string(count) + " threads")));
  }
  run(0);
  // Only this thread can notice an interrupt, so it keeps looking while it waits.
  for (bool done = false; !done; control.should_stop()) {
    std::unique_lock lock(mutex);
    done = one_ended.wait_for(lock, std::chrono::milliseconds(5), [&] { return ended > threads.size(); });
  }
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace pyboard
