// One perft for every game.
#pragma once

#include <concepts>
#include <mutex>

#include "base/count.h"
#include "base/limits.h"
#include "base/random.h"
#include "base/shared_map.h"
#include "base/team.h"
#include "base/thread.h"
#include "base/watch.h"
#include "game/game.h"

namespace pyboard::PYBOARD_PATH::search {

// A position that perft can walk. Besides these it has two templates, which make each child, call back and
// take the child back:
//   for_each_turn(visit)        visit(ways): how many distinct turns lead to this child
//   for_each_named_turn(visit)  visit(name, plies): name() is the turn's text, and plies is 1, or 0 where
//                               dice have yet to finish the turn
// It may also have:
//   count_two_turns()           where it knows a faster way than to make each child
//   count_turns(team)           where one count can take so long that threads should share it
//   count_named_turns()         where those are not the same as its turns
template <class Walker>
concept PerftWalker = std::copy_constructible<Walker> && requires(Walker walker, Watch& watch) {
  { walker.count_turns() } -> std::same_as<Count>;
  { walker.key() } -> std::same_as<std::uint64_t>;
  walker.attach(watch);
};

// Every thread walks the top of the tree, in the same order, and counts the subtrees whose number it draws.
// So no position is ever copied or queued.
template <PerftWalker Walker>
class PerftThread {
 public:
  PerftThread(const Walker& root, SharedMap* counts, std::atomic<Count>& tickets, Control& control)
      : watch_(control), walker_(root), counts_(counts), tickets_(tickets), ticket_(tickets++) {
    walker_.attach(watch_);
  }

  Walker& walker() { return walker_; }

  Count my_share(int depth, int shared_plies) {
    if (shared_plies > 0 && depth > 2) {
      Count leaves = 0;
      walker_.for_each_turn([&](Count ways) {
        leaves = exact_sum(leaves, exact_product(ways, my_share(depth - 1, shared_plies - 1)));
      });
      return leaves;
    }
    watch_.tick();
    if (subtrees_seen_++ != ticket_) return 0;
    const Count leaves = depth == 0 ? 1 : count(depth);
    ticket_ = tickets_++;
    return leaves;
  }

 private:
  PYBOARD_INLINE Count count(int depth) { return depth == 1 ? walker_.count_turns() : count_deep(depth); }

  Count count_deep(int depth) {
    const std::uint64_t key = counts_ != nullptr ? combine(walker_.key(), static_cast<unsigned>(depth)) : 0;
    if (const auto known = counts_ != nullptr ? counts_->find(key) : std::nullopt) return *known;
    watch_.tick(8);
    const Count leaves = count_children(depth);
    if (counts_ != nullptr) counts_->store(key, leaves);
    return leaves;
  }

  PYBOARD_INLINE Count count_children(int depth) {
    if constexpr (requires { walker_.count_two_turns(); }) {
      if (depth == 2) return walker_.count_two_turns();
    }
    Count leaves = 0;
    walker_.for_each_turn(
        [&](Count ways) { leaves = exact_sum(leaves, exact_product(ways, count(depth - 1))); });
    return leaves;
  }

  Watch watch_;
  Walker walker_;
  SharedMap* counts_;
  std::atomic<Count>& tickets_;
  Count ticket_, subtrees_seen_ = 0;
};

template <PerftWalker Walker>
PerftResult perft_on_this_stack(Walker& root, const PerftOptions& options, Control& control) {
  if (options.depth < 0 || options.depth > kMaxDepth) {
    throw Error(Fault::kLimit, "depth " + std::to_string(options.depth) + ": the limit is 0 to 128");
  }
  std::optional<SharedMap> counts;
  if (options.table_megabytes != 0) counts.emplace(options.table_megabytes);
  if (options.depth == 0) return {1, {}};
  Watch watch(control);
  root.attach(watch);
  Crew crew(options.threads);
  const Count first_turns = [&] {
    if constexpr (requires(Team* team) { root.count_turns(team); }) {
      Team team{crew, control};
      return root.count_turns(&team);
    } else {
      return root.count_turns();
    }
  }();
  Count named_turns = first_turns;
  if constexpr (requires { root.count_named_turns(); }) {
    if (options.divide_limit > 0) named_turns = root.count_named_turns();
  }
  const bool divide = options.divide_limit > 0 && named_turns <= options.divide_limit;
  PerftResult result{options.depth == 1 && !divide ? first_turns : 0, {}};

  std::atomic<Count> tickets = 0;
  std::mutex mutex;
  crew.run(control, [&](int thread_index) {
    if (options.depth == 1 && !divide) return;
    PerftThread<Walker> thread(root, counts ? &*counts : nullptr, tickets, control);
    std::size_t index = 0;
    Count total = 0;
    thread.walker().for_each_named_turn([&](const auto& name, int plies) {
      const Count leaves = thread.my_share(options.depth - plies, options.threads > 1 ? 2 : 0);
      total = exact_sum(total, leaves);
      if (divide) {
        const std::lock_guard lock(mutex);
        if (index == result.by_turn.size()) result.by_turn.emplace_back(name(), 0);
        result.by_turn[index].second += leaves;
      }
      ++index;
      if (thread_index == 0)
        control.set_progress(static_cast<double>(index) / static_cast<double>(first_turns));
    });
    const std::lock_guard lock(mutex);
    result.leaves = exact_sum(result.leaves, total);
  });
  return result;
}

template <PerftWalker Walker>
PerftResult perft(Walker root, const PerftOptions& options, Control& control) {
  return with_deep_stack(control, [&] { return perft_on_this_stack(root, options, control); });
}

}  // namespace pyboard::PYBOARD_PATH::search
