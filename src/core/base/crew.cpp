#include "base/crew.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

#include "base/control.h"

namespace pyboard {

Crew::Crew(int threads) : shares_(checked_thread_count(threads)) {
  try {
    for (std::size_t member = 1; member < shares_.size(); ++member)
      threads_.emplace_back(&Crew::serve, this, member);
  } catch (const std::system_error&) {
    dismiss();
    throw Error(Fault::kLimit, "cannot start " + std::to_string(threads) + " threads");
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() {
  dismissed_ = true;
  ++jobs_;
  jobs_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::run(std::size_t count, const Work& work) {
  for (std::size_t member = 0; member < shares_.size(); ++member) {
    shares_[member].next = count * member / shares_.size();
    shares_[member].end = count * (member + 1) / shares_.size();
  }
  work_ = &work;
  open_ = true;
  ++jobs_;
  jobs_.notify_all();
  take_pieces(0);
  open_ = false;
  while (inside_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::serve(std::size_t member) {
  // Calls come in bursts, and waking from sleep takes as long as a small job.
  constexpr std::chrono::microseconds kAlertFor(500);
  for (unsigned seen = 0; !dismissed_;) {
    const auto sleep_at = std::chrono::steady_clock::now() + kAlertFor;
    while (jobs_ == seen && std::chrono::steady_clock::now() < sleep_at) std::this_thread::yield();
    jobs_.wait(seen);
    seen = jobs_;
    ++inside_;
    if (open_) take_pieces(member);
    --inside_;
  }
}

void Crew::take_pieces(std::size_t member) {
  constexpr std::size_t kPiece = 16;
  try {
    for (std::size_t offset = 0; offset < shares_.size(); ++offset) {
      Share& share = shares_[(member + offset) % shares_.size()];
      for (std::size_t begin = share.next.fetch_add(kPiece); begin < share.end;
           begin = share.next.fetch_add(kPiece)) {
        (*work_)(begin, std::min(begin + kPiece, share.end));
      }
    }
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace pyboard
