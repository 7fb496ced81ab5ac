// The root of an alpha-beta search: iterative deepening, several lines, the mate solver and threads.
#pragma once

#include "search/alpha_beta.h"
#include "search/mate_solver.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class Deepening {
 public:
  using Turn = typename Node::Turn;
  using Turns = std::vector<Turn>;

  Deepening(const Node& root, const SearchOptions& options, const Turns& only,
            const SearchResources& resources, int member, Budget& budget)
      : options_(options),
        only_(only),
        budget_(budget),
        meter_(budget),
        node_(root),
        search_(node_, resources.table, resources.memory<History>(member), meter_),
        solver_(node_, meter_) {
    node_.attach(meter_.watch());
  }

  // No limit applies to this step: without one legal turn there is nothing to answer.
  bool find_first_turn() {
    if (!only_.empty()) lines_.push_back({{only_[0]}, 0});
    if (lines_.empty()) {
      node_.for_each_turn(nullptr, [&](const TurnSummary& /*turn*/) {
        lines_.push_back({{node_.last_turn()}, 0});
        return false;
      });
    }
    return !lines_.empty();
  }

  void lead(const SearchListener& listener) {
    meter_.spend([&] {
      while (depth_ < budget_.max_depth() && (depth_ == 0 || budget_.time_for_another_depth())) {
        search_depth(depth_ + 1);
        const bool solved = look_for_mate();
        meter_.report();
        if (listener) listener(report());
        if (solved || is_settled()) return;
      }
    });
  }

  // Fills the shared table, at depths that the leader has not reached.
  void help(int index) {
    meter_.spend([&] {
      for (int depth = 2 + index % 2; depth <= budget_.max_depth(); ++depth) search_depth(depth);
    });
  }

  SearchReport report() const {
    SearchReport report{depth_, budget_.nodes(), budget_.seconds(), {}};
    for (const RootLine& line : lines_) {
      SearchLine& text = report.lines.emplace_back();
      for (const Turn& turn : line.turns) text.turns.push_back(Node::text(turn));
      text.score = line.score;
      if (line.score > kProven) text.mate = (kMate - line.score + 1) / 2;
      if (line.score < -kProven) text.mate = -(kMate + line.score) / 2;
    }
    return report;
  }

 private:
  struct RootLine {
    Turns turns;
    int score;
  };

  void search_depth(int depth) {
    std::vector<RootLine> found;
    Turns known;
    for (const RootLine& line : lines_) known.push_back(line.turns[0]);
    known.insert(known.end(), only_.begin(), only_.end());
    // Two orders of the same moves are one turn, which shows in where they lead.
    std::vector<std::uint64_t> known_keys;
    const auto is_known = [&] { return std::ranges::find(known_keys, node_.key()) != known_keys.end(); };
    int searched = 0;
    const auto consider = [&](const Turn& turn, const TurnSummary& summary) {
      meter_.count_node();
      const bool full = length(found) == options_.multipv;
      const int alpha = full ? found.back().score : -kMate;
      const int score = search_.search_root_turn(summary, depth, alpha, full ? searched : 0);
      ++searched;
      if (score <= alpha) return;
      if (full) found.pop_back();
      Turns turns = search_.continuation();
      turns.insert(turns.begin(), turn);
      found.insert(std::ranges::upper_bound(found, score, std::greater(), &RootLine::score),
                   {std::move(turns), score});
      // An unfinished depth is worth keeping once it covers the old lines, unless it would claim a mate that
      // an unsearched turn might escape.
      if (found.size() >= lines_.size() && found[0].score > -kProven) lines_ = found;
    };

    std::vector<Digest> hints;
    for (const Turn& turn : known) {
      const TurnSummary summary = node_.play(turn);
      if (hints.empty()) hints.assign(summary.moves.begin(), summary.moves.end());
      if (!is_known()) consider(turn, summary);
      known_keys.push_back(node_.key());
      node_.undo(turn);
    }
    // The widest turns are those that differ most from the best one so far.
    const int width = std::max(4 * AlphaBeta<Node>::width(depth), options_.multipv);
    const Ordering ordering{search_.history(), 0, hints};
    every_turn_searched_ = true;
    if (only_.empty()) {
      node_.for_each_turn(&ordering, [&](const TurnSummary& summary) {
        if (!is_known()) consider(node_.last_turn(), summary);
        every_turn_searched_ = searched < width || (found[0].score < -kProven && searched < 50 * width);
        return every_turn_searched_;
      });
    }
    if (!every_turn_searched_) found[0].score = std::max(found[0].score, -kMostUnproven);
    lines_ = std::move(found);
    depth_ = depth;
    root_turns_ = searched;
  }

  // The search's pruning can miss a mate or find a slow one, so the solver gets a share of the nodes.
  // Returns whether the question is closed.
  bool look_for_mate() {
    constexpr int kRoutineTurns = 2;
    const int claimed = lines_[0].score > kProven ? (kMate - lines_[0].score + 1) / 2 : 0;
    const int most = options_.mate.value_or(claimed > 0 ? claimed - 1 : kRoutineTurns);
    const std::uint64_t nodes = options_.mate ? UINT64_MAX / 2 : meter_.nodes() / (claimed > 0 ? 1 : 8);
    for (Turns line; mate_refuted_ < most && (claimed == 0 || mate_refuted_ + 1 < claimed); ++mate_refuted_) {
      const auto result = solver_.solve(mate_refuted_ + 1, nodes, only_, line);
      if (result == MateSolver<Node>::Result::kOutOfNodes) return false;
      if (result == MateSolver<Node>::Result::kRefuted) continue;
      std::erase_if(lines_,
                    [&](const RootLine& other) { return key_after(other.turns[0]) == key_after(line[0]); });
      lines_.insert(lines_.begin(), {line, kMate - (2 * mate_refuted_ + 1)});
      lines_.resize(std::min(lines_.size(), static_cast<std::size_t>(options_.multipv)));
      return options_.mate || options_.multipv == 1;
    }
    return options_.mate || (claimed > 0 && options_.multipv == 1);
  }

  std::uint64_t key_after(const Turn& turn) {
    node_.play(turn);
    const std::uint64_t key = node_.key();
    node_.undo(turn);
    return key;
  }

  // On a clock, there is no point in thinking about a forced turn or a proven loss.
  bool is_settled() const {
    return (options_.clock && root_turns_ == 1) ||
           (lines_[0].score < -kProven && depth_ > kMate + lines_[0].score + 2);
  }

  const SearchOptions& options_;
  const Turns& only_;
  Budget& budget_;
  Meter meter_;
  Node node_;
  AlphaBeta<Node> search_;
  MateSolver<Node> solver_;
  std::vector<RootLine> lines_;
  int depth_ = 0, root_turns_ = 0;
  int mate_refuted_ = 0;  // there is no mate within this many turns
  bool every_turn_searched_ = false;
};

template <SearchNode Node>
SearchReport search_by_deepening(const Node& root, const SearchOptions& options,
                                 const std::vector<typename Node::Turn>& only,
                                 const SearchResources& resources, Control& control,
                                 const SearchListener& listener) {
  Budget budget(options, control);
  const auto leader = std::make_unique<Deepening<Node>>(root, options, only, resources, 0, budget);
  if (!leader->find_first_turn()) return leader->report();
  resources.crew.run(control, [&](int index) {
    if (index > 0) {
      const auto helper = std::make_unique<Deepening<Node>>(root, options, only, resources, index, budget);
      if (helper->find_first_turn()) helper->help(index);
      return;
    }
    leader->lead(listener);
    budget.finish();
  });
  return leader->report();
}

}  // namespace pyboard::PYBOARD_PATH::search
