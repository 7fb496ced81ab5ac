#include "base/crew.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "base/limits.h"

namespace pyboard {

namespace {

using Clock = std::chrono::steady_clock;

// Calls come in bursts, and waking from sleep takes as long as a small job.
constexpr std::chrono::microseconds kAlertFor(500);

std::size_t checked_thread_count(int count) {
  if (count < 1 || count > kMaxThreads) {
    throw Error(Fault::kLimit, std::to_string(count) + " threads: the limit is 1 to 1,024");
  }
  return static_cast<std::size_t>(count);
}

template <class Condition>
void stay_alert_while(Condition waiting) {
  const auto sleep_at = Clock::now() + kAlertFor;
  while (waiting() && Clock::now() < sleep_at) std::this_thread::yield();
}

}  // namespace

Crew::Crew(int threads) : shares_(checked_thread_count(threads)) { hire(); }

void Crew::hire() {
  try {
    for (int member = 1; member < size(); ++member) threads_.emplace_back([this, member] { serve(member); });
  } catch (const Error&) {
    dismiss();
    throw Error(Fault::kLimit, "cannot start " + std::to_string(size()) + " threads");
  }
}

Crew::~Crew() { dismiss(); }

bool Crew::forget_parents_threads() {
  if (std::exchange(generation_, process_generation()) == process_generation()) return false;
  threads_.clear();
  inside_ = 0;
  // NOLINTNEXTLINE(bugprone-unused-return-value): destroying it would wait for the parent's threads
  std::exchange(bell_, std::make_unique<Bell>()).release();
  return true;
}

void Crew::dismiss() {
  forget_parents_threads();
  dismissed_ = true;
  announce_job();
  threads_.clear();
}

void Crew::run(Control& control, const std::function<void(int)>& work) {
  if (forget_parents_threads()) hire();
  work_ = &work;
  control_ = &control;
  open_job_ = jobs_ + 1;
  announce_job();
  take_part(0);
  open_job_ = 0;
  stay_alert_while([&] { return inside_ > 0; });
  // Only this thread can notice an interrupt, so it keeps looking while it waits.
  for (; inside_ > 0; control.should_stop()) std::this_thread::sleep_for(kAlertFor);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::share_out(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t kPiece = 16;
  for (std::size_t member = 0; member < shares_.size(); ++member) {
    shares_[member].next = count * member / shares_.size();
    shares_[member].end = count * (member + 1) / shares_.size();
  }
  Control control;
  run(control, [&](int member) {
    for (int offset = 0; offset < size(); ++offset) {
      Share& share = shares_[(member + offset) % size()];
      for (std::size_t begin = share.next.fetch_add(kPiece); begin < share.end;
           begin = share.next.fetch_add(kPiece)) {
        work(begin, std::min(begin + kPiece, share.end));
      }
    }
  });
}

void Crew::announce_job() {
  {
    const std::lock_guard lock(bell_->mutex);
    ++jobs_;
  }
  bell_->rung.notify_all();
}

void Crew::await_job_after(std::uint64_t seen) {
  stay_alert_while([&] { return jobs_ == seen; });
  if (jobs_ != seen) return;
  std::unique_lock lock(bell_->mutex);
  bell_->rung.wait(lock, [&] { return jobs_ != seen; });
}

void Crew::serve(int member) {
  for (std::uint64_t seen = 0; !dismissed_;) {
    await_job_after(seen);
    seen = jobs_;
    ++inside_;
    if (open_job_ == seen) take_part(member);
    --inside_;
  }
}

void Crew::take_part(int member) {
  try {
    (*work_)(member);
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
    control_->abort();
  }
}

}  // namespace pyboard
