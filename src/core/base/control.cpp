#include "base/control.h"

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

}  // namespace pyboard
