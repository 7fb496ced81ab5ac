// One thread's cheap look at whether its job should stop.
#pragma once

#include <functional>

#include "base/control.h"
#include "base/intrinsics.h"

namespace pyboard::PYBOARD_PATH {

class Watch {
 public:
  // With no control, the job always runs to its end.
  Watch() = default;
  explicit Watch(Control& control) : control_(&control) {}
  explicit Watch(std::function<bool()> expired) : expired_(std::move(expired)) {}

  // Stops after about this many units of work, at the same point on every machine.
  static Watch with_allowance(int units) {
    return Watch([looks = units / kPeriod]() mutable { return --looks < 0; });
  }

  // Call once for each unit of work, of a microsecond or less. Throws when the job should stop.
  void tick(int units = 1) {
    countdown_ -= units;
    if (countdown_ < 0) look();
  }

  // The units so far.
  std::uint64_t work() const { return work_ + static_cast<std::uint64_t>(kPeriod - countdown_); }

  [[noreturn]] static void throw_stopped() {
    throw Error(Fault::kStopped, "stopped before the answer was known");
  }

 private:
  PYBOARD_NOINLINE void look() {
    work_ = work();
    countdown_ = kPeriod;
    if ((control_ != nullptr && control_->should_stop()) || (expired_ && expired_())) throw_stopped();
  }

  static constexpr int kPeriod = 256;
  Control* control_ = nullptr;
  std::function<bool()> expired_;
  std::uint64_t work_ = 0;
  int countdown_ = kPeriod;
};

}  // namespace pyboard::PYBOARD_PATH
