// A whole search: what it takes over from the last, the threads' work, and what it leaves for the next.
#pragma once

#include "search/alpha_beta/deepening.h"
#include "search/mates/proved_mates.h"

namespace pyboard::PYBOARD_PATH::search {

// A search of a position that the last has left in the table starts at that depth. Shallower ones would only
// overwrite what it has found.
template <MateNode Node>
void resume(Standings<typename Node::Turn>& standings, Node& root, const TranspositionTable& table,
            int max_depth) {
  const Entry last = table.find(root_entry_key(root.table_key()), 0);
  if (last.bound != Entry::kExact || std::abs(last.score) > kDecisive) return;
  root.echo(root.turn_of(last.hint), [&] {
    standings.skip_to(std::min(last.depth, max_depth) - 1,
                      {{root.last_turn()}, last.score, root.table_key()});
    return false;
  });
}

template <SearchNode Node>
SearchReport search_by_deepening(const Node& root, const SearchOptions& options,
                                 const std::vector<typename Node::Turn>& only,
                                 const SearchResources& resources, Control& control,
                                 const SearchListener& listener) {
  using Turn = typename Node::Turn;
  using Proved = ProvedMates<typename Node::ForMates>;
  Budget budget(options, control, {tuning::kTurnsLeft, tuning::kMostShares});
  Watch watch = first_turn_watch(control);
  typename Node::ForMates node(root);
  node.attach(watch, resources.memory<typename Node::Memory>(0));
  const auto first_turn = only.empty() ? node.any_turn(watch) : only[0];
  if (!first_turn) return {.verdict = MateVerdict::kRefuted, .complete = true};
  const bool wants_best = options.skill == kFullSkill && !options.mate && only.empty();
  Standings<Turn> standings({{*first_turn}, 0, table_key_after(node, *first_turn)}, options.multipv);
  if (wants_best && options.multipv == 1) resume(standings, node, resources.table, budget.max_depth());
  const auto mates = std::make_shared<MateTable<Turn>>(resources.crew.size());
  const auto claims = Claims::for_threads(resources.crew.size());
  const Teamwork<Node> team{root, options, only, resources, budget, standings, *mates, claims.get()};
  const auto leader = std::make_unique<Deepening<Node>>(team, 0);
  const auto kept = Proved::recall(wants_best ? resources.kept_mate.get() : nullptr, node.key());
  resources.crew.run(control, [&](int member) {
    if (member != 0) {
      std::make_unique<Deepening<Node>>(team, member)->help();
      return;
    }
    leader->lead(kept.mate, listener);
    budget.finish();
  });
  SearchReport report = leader->report();
  if (options.wants_proof) report.proof = leader->proof();
  if (!report.lines.empty() && report.lines[0].mate > 0) {
    const auto best = leader->best_lines()[0];
    resources.kept_mate = std::make_unique<Proved>(node, best.turns, kMate - best.score, mates, kept.table);
  }
  return report;
}

}  // namespace pyboard::PYBOARD_PATH::search
