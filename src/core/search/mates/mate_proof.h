// A mate written out against every defence.
#pragma once

#include <utility>

#include "game/search.h"
#include "search/mates/mate_solver.h"

namespace pyboard::PYBOARD_PATH::search {

template <MateNode Node>
class ProofWriter {
 public:
  using Mate = typename MateSolver<Node>::Mate;

  ProofWriter(const Node& root, const SolverTools<Node>& tools)
      : node_(root), table_(tools.mates), solver_(node_, tools) {
    node_.attach(tools.meter.watch(), tools.memory);
  }

  // False when it is too large.
  bool write_key(const Mate& mate) {
    room_ = std::min(steps.size() + kMostStepsOfKey, kMostSteps);
    return write(mate, 0);
  }

  std::vector<ProofStep> steps;

 private:
  static constexpr std::size_t kMostStepsOfKey = 20'000, kMostSteps = 100'000;
  // For what the table has forgotten.
  static constexpr std::int64_t kMostEffort = 500'000;

  // The mate's own line comes first.
  bool write(const Mate& mate, int ply) {
    steps.emplace_back(ply, Node::text(mate->turn));
    if (!mate->rest) return steps.size() <= room_;
    node_.play(mate->turn);
    const Mate& longest = mate->rest;
    node_.play(longest->turn);
    steps.emplace_back(ply + 1, Node::text(longest->turn));
    const std::uint64_t longest_key = node_.key();
    bool fits = write(longest->rest, ply + 2);
    node_.undo(longest->turn);
    // Two different turns can lead to one position, so the key alone does not tell which has been written.
    bool passed = false;
    node_.list(Stage::kEvery, false, [&] {
      if (node_.key() == longest_key && Node::same_moves(node_.last_turn(), longest->turn) &&
          !std::exchange(passed, true))
        return fits;
      steps.emplace_back(ply + 1, Node::text(node_.last_turn()));
      const Mate answer = fits ? mate_within(mate->attacks() - 1) : nullptr;
      return fits = answer && write(answer, ply + 2);
    });
    node_.undo(mate->turn);
    return fits;
  }

  Mate mate_within(int turns) {
    if (Mate known = table_.find(node_.key()).mate; known && known->attacks() <= turns) return known;
    auto question = solver_.question(turns, {}, false);
    return solver_.solve(question, kMostEffort);
  }

  Node node_;
  MateTable<typename Node::Turn>& table_;
  MateSolver<Node> solver_;
  std::size_t room_ = 0;
};

// Empty when it is too large. The search's limits are over by now, so only an abort stops this.
template <MateNode Node>
std::vector<ProofStep> write_out_proof(const Node& root,
                                       const std::vector<typename MateSolver<Node>::Mate>& mates,
                                       const SolverTools<Node>& tools, Control& control) {
  Control own;
  own.set_interrupt_check([&] { return control.should_stop() && control.aborted(); });
  Budget budget({}, own);
  Meter meter(budget);
  ProofWriter<Node> writer(root, {tools.mates, tools.hints, tools.memory, meter, 0, 1});
  const bool fits = std::ranges::all_of(mates, [&](const auto& mate) { return writer.write_key(mate); });
  return fits ? std::move(writer.steps) : std::vector<ProofStep>();
}

}  // namespace pyboard::PYBOARD_PATH::search
