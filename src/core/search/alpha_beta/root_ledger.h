// How threads share the root's turns. The leader alone chooses. Helpers refute turns before it gets to them.
#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "search/score.h"

namespace pyboard::PYBOARD_PATH::search {

// A turn goes by its picker's `novelty`, so a refutation stays good when another board's move improves.
template <class Turn>
class RootLedger {
 public:
  // Where the leader stands.
  struct Brief {
    int revision = 0;  // 0 before the first
    int depth = 0;
    int alpha = 0;  // what a turn must beat; a guess until the best turn has been searched
    Turn best = {};
  };
  enum class Claim : std::uint8_t { kGranted, kTaken, kRefuted };

  void announce(int depth, int alpha, const Turn& best) {
    const std::lock_guard lock(mutex_);
    brief_ = {++revision_, depth, alpha, best};
  }
  Brief brief() const {
    const std::lock_guard lock(mutex_);
    return brief_;
  }
  bool is_current(const Brief& brief) const { return brief.revision == revision_; }

  Claim claim(std::uint64_t novelty, int depth, int alpha) {
    const std::lock_guard lock(mutex_);
    Account& account = accounts_[novelty];
    if (account.depth >= depth && account.taken) return Claim::kTaken;
    if (account.depth >= depth && account.at_most <= alpha) return Claim::kRefuted;
    account = {depth, kMate, true};
    return Claim::kGranted;
  }
  // A helper's answer to its claim.
  void settle(std::uint64_t novelty, int depth, int at_most) {
    const std::lock_guard lock(mutex_);
    if (Account& account = accounts_[novelty]; account.depth == depth) account = {depth, at_most, false};
  }

 private:
  struct Account {
    int depth = 0, at_most = kMate;
    bool taken = false;
  };

  mutable std::mutex mutex_;
  Brief brief_;
  std::atomic<int> revision_ = 0;
  std::unordered_map<std::uint64_t, Account> accounts_;
};

}  // namespace pyboard::PYBOARD_PATH::search
