// The time and the nodes that one search may spend, shared by its threads.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

#include "base/control.h"
#include "base/limits.h"
#include "base/watch.h"
#include "game/search.h"

namespace pyboard::PYBOARD_PATH::search {

// How a game spends its clock.
struct Pace {
  int turns_left = 40;
  int most_shares = 2;  // of the time, for one turn
};

class Budget {
 public:
  Budget(const SearchOptions& options, Control& control, Pace pace = {})
      : control_(control),
        max_nodes_(options.nodes.value_or(std::numeric_limits<std::uint64_t>::max())),
        max_depth_(options.depth.value_or(kMaxDepth)) {
    if (options.movetime) deadline_ = std::max(*options.movetime - options.overhead, *options.movetime / 2);
    if (options.clock) {
      const double left = std::max(0.0, *options.clock - options.overhead);
      const double share =
          left /
          (options.turns_to_go > 0 ? std::min(options.turns_to_go + 1, pace.turns_left) : pace.turns_left);
      const double free = std::max(0.0, options.delay - options.overhead);
      // No turn spends its whole increment, so the clock settles well above zero in a game of any length.
      const double gained = 0.6 * std::max(0.0, options.increment - options.overhead);
      // A new depth takes longer than all those before it, so none starts late.
      aim_ = 0.6 * (share + gained + free);
      deadline_ = std::min(deadline_, std::min(pace.most_shares * share + gained, 0.6 * left) + free);
    }
  }

  Control& control() const { return control_; }
  int max_depth() const { return max_depth_; }
  std::uint64_t max_nodes() const { return max_nodes_; }
  // `need` is how much of a clock's usual share this position deserves.
  bool time_for_another_depth(double need = 1) const {
    return control_.pondering() || control_.seconds_on_clock() < std::min(need * aim_, deadline_);
  }
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  }

  std::uint64_t nodes() const { return nodes_; }
  void add_nodes(std::uint64_t nodes) { nodes_ += nodes; }

  // Tells the other threads that the answer is in.
  void finish() { finished_ = true; }

  bool is_spent() const {
    return control_.should_stop() || finished_ || nodes_ >= max_nodes_ ||
           (!control_.pondering() && control_.seconds_on_clock() >= deadline_);
  }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  Control& control_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::uint64_t max_nodes_;
  int max_depth_;
  double aim_ = kNever, deadline_ = kNever;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> finished_ = false;
};

// A stopped search should still answer with a turn. Nearly always it has one within this much more work.
inline Watch first_turn_watch(Control& control) {
  constexpr int kLooksOfGrace = 64;
  return Watch([&control, grace = kLooksOfGrace]() mutable {
    return control.should_stop() && (control.aborted() || --grace < 0);
  });
}

// One thread's account with the budget.
class Meter {
 public:
  // `spent` is what an earlier meter of the same thread has counted.
  explicit Meter(Budget& budget, std::uint64_t spent = 0)
      : budget_(budget), watch_([this] { return expired(); }), nodes_(spent), reported_(spent) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { report(); }

  Watch& watch() { return watch_; }
  std::uint64_t nodes() const { return nodes_; }

  // Nodes, and a little for the work that makes none. It grows alike on every machine.
  std::int64_t effort() const { return static_cast<std::int64_t>(nodes_ + watch_.work() / 16); }

  void count_node() {
    if (nodes_ >= budget_.max_nodes()) Watch::throw_stopped();
    ++nodes_;
    watch_.tick();
  }

  void report() {
    budget_.add_nodes(nodes_ - reported_);
    reported_ = nodes_;
  }

  // Runs `work` until it ends or the budget does.
  template <class Work>
  void spend(Work work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.fault() != Fault::kStopped || budget_.control().aborted()) throw;
    }
    report();
  }

 private:
  bool expired() {
    report();
    // Dead ends in the hunt for a turn make no nodes, but they must not outlast a limit on nodes.
    const bool overworked = ++looks_ / 2 > budget_.max_nodes();
    return budget_.is_spent() || overworked;
  }

  Budget& budget_;
  Watch watch_;
  std::uint64_t nodes_ = 0, reported_ = 0, looks_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
