// How a caller stops and follows a long job, from any thread.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <limits>
#include <thread>

#include "base/error.h"

namespace pyboard {

class PYBOARD_EXPORT Control {
 public:
  // A search that is stopped answers with the best turn that it knows, and throws if it knows none. One that
  // is aborted always throws.
  void stop() { stopped_ = true; }
  void abort() { aborted_ = stopped_ = true; }
  bool aborted() const { return aborted_; }
  // Stops when `request` is set. It must outlive the job.
  void follow(const std::atomic<bool>& request) { request_ = &request; }
  void set_timeout(double seconds) { timeout_ = seconds; }
  double timeout() const { return timeout_; }

  // A pondering search ignores its limits. Its clock starts when pondering ends.
  void set_pondering(bool pondering);
  bool pondering() const { return pondering_; }
  void start_clock() { clock_started_ = age(); }
  double seconds_on_clock() const { return age() - clock_started_; }

  // `interrupted` is asked every few milliseconds, only on the thread that set it. True aborts the job.
  void set_interrupt_check(std::function<bool()> interrupted);

  bool should_stop();

  void set_progress(double fraction) { progress_.store(fraction, std::memory_order_relaxed); }
  double progress() const { return progress_.load(std::memory_order_relaxed); }

 private:
  double age() const;

  std::chrono::steady_clock::time_point created_ = std::chrono::steady_clock::now();
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> aborted_ = false;
  std::atomic<bool> pondering_ = false;
  std::atomic<double> clock_started_ = 0;
  std::atomic<double> timeout_ = std::numeric_limits<double>::infinity();
  std::atomic<double> progress_ = 0;
  const std::atomic<bool>* request_ = nullptr;
  std::function<bool()> interrupted_;
  std::thread::id interrupt_thread_;
  double next_interrupt_check_ = 0;
};

}  // namespace pyboard
