// What each further thread does in a search.
#pragma once

#include <thread>

#include "search/alpha_beta/root_search.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class RootHelper {
 public:
  using Ledger = RootLedger<typename Node::Turn>;

  RootHelper(const Node& root, Ledger& ledger, TranspositionTable& table, typename Node::Memory& memory,
             Budget& budget)
      : meter_(budget),
        node_(root),
        ledger_(ledger),
        table_(table),
        search_(node_, table, meter_),
        max_depth_(budget.max_depth()) {
    node_.attach(meter_.watch(), memory);
  }

  // Until the budget ends.
  void help() {
    meter_.spend([&] {
      for (typename Ledger::Brief brief;; brief = ledger_.brief()) {
        if (brief.revision > 0) follow(brief);
        for (; ledger_.is_current(brief); std::this_thread::yield()) meter_.watch().tick();
      }
    });
  }

 private:
  // The leader spends about half its time on its best turn. So the other turns come first, then that one
  // through the table, and then the next depth.
  void follow(const typename Ledger::Brief& brief) {
    for (int depth = brief.depth; depth <= max_depth_ && refute_turns(brief, depth); ++depth) {
      node_.play(brief.best);
      search_.search_root_turn_near(brief.alpha, depth);
      node_.undo(brief.best);
    }
  }

  // Returns whether the brief still stands.
  bool refute_turns(const typename Ledger::Brief& brief, int depth) {
    auto& turns = node_.picker(0);
    turns.start_from(brief.best, root_request(node_, table_, depth));
    for (int rank = 0; ledger_.is_current(brief) && turns.next(root_appetite(rank, depth)); ++rank) {
      const std::uint64_t novelty = turns.novelty();
      if (rank == 0 || novelty == 0 || ledger_.claim(novelty, depth, brief.alpha) != Ledger::Claim::kGranted)
        continue;
      const int score = search_.search_root_turn(turns.facts(), depth, brief.alpha, brief.alpha + 1, rank);
      ledger_.settle(novelty, depth, score <= brief.alpha ? score : kMate);
    }
    turns.finish();
    return ledger_.is_current(brief);
  }

  Meter meter_;
  Node node_;
  Ledger& ledger_;
  TranspositionTable& table_;
  AlphaBeta<Node> search_;
  int max_depth_;
};

}  // namespace pyboard::PYBOARD_PATH::search
