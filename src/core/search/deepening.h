// The root of an alpha-beta search: iterative deepening, several lines, the mate solver and threads.
#pragma once

#include "search/alpha_beta.h"
#include "search/mate_hunt.h"
#include "search/mate_proof.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class Deepening {
 public:
  using Turn = typename Node::Turn;
  using Turns = std::vector<Turn>;

  Deepening(const Node& root, const SearchOptions& options, const Turns& only, const Turn& first_turn,
            const SearchResources& resources, int member, Budget& budget)
      : options_(options),
        only_(only),
        budget_(budget),
        meter_(budget),
        node_(root),
        search_(node_, resources.table, resources.memory<History>(member), meter_),
        mate_root_(root),
        lines_{{{first_turn}, 0}} {
    node_.attach(meter_.watch());
  }

  void lead(const SearchListener& listener) {
    const auto inform = [&] {
      meter_.report();
      if (listener) listener(report());
    };
    meter_.spend([&] {
      if (options_.mate) {
        solve(*options_.mate, inform);
        return;
      }
      while (depth_ < budget_.max_depth() && (depth_ == 0 || budget_.time_for_another_depth())) {
        search_depth(depth_ + 1);
        const bool solved = look_for_mate();
        inform();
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
    for (const RootLine& line : best_lines()) {
      SearchLine& text = report.lines.emplace_back();
      for (const Turn& turn : line.turns) text.turns.push_back(Node::text(turn));
      text.score = line.score;
      if (line.score > kProven) text.mate = (kMate - line.score + 1) / 2;
      if (line.score < -kProven) text.mate = -(kMate + line.score) / 2;
    }
    if (!options_.mate || !hunt_) return report;
    const bool proved =
        !report.lines.empty() && report.lines[0].mate > 0 && report.lines[0].mate <= *options_.mate;
    report.verdict = proved                ? MateVerdict::kProved
                     : hunt_->is_refuted() ? MateVerdict::kRefuted
                                           : MateVerdict::kUnknown;
    report.complete = hunt_->is_complete();
    report.shortest = hunt_->has_shortest();
    return report;
  }

  // Of the best mate. Empty when there is none, or it is too large.
  std::vector<ProofStep> proof() {
    if (!hunt_ || hunt_->mates().empty()) return {};
    return write_out_proof(mate_root_, hunt_->mates()[0], hunt_->table(), budget_.control());
  }

 private:
  using Hunt = MateHunt<typename Node::ForMates>;

  struct RootLine {
    Turns turns;
    int score;
  };

  // The solver's mates, among the search's lines.
  std::vector<RootLine> best_lines() const {
    std::vector<RootLine> lines;
    for (const auto& mate : hunt_ ? hunt_->mates() : std::vector<typename Hunt::Mate>()) {
      lines.push_back({{}, kMate - mate->plies});
      for (auto step = mate; step; step = step->rest) lines.back().turns.push_back(step->turn);
    }
    if (options_.every_mate) return lines;
    typename Node::ForMates node(mate_root_);
    const auto key_after = [&](const RootLine& line) {
      node.play(line.turns[0]);
      const std::uint64_t key = node.key();
      node.undo(line.turns[0]);
      return key;
    };
    const auto mates = static_cast<std::ptrdiff_t>(lines.size());
    for (const RootLine& line : lines_) {
      const auto same =
          mates == 0 ? lines.begin()
                     : std::ranges::find(lines.begin(), lines.begin() + mates, key_after(line), key_after);
      if (same == lines.begin() + mates) {
        lines.push_back(line);
      } else if (line.score > same->score) {
        *same = line;
      }
    }
    std::ranges::stable_sort(lines, std::greater(), &RootLine::score);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(options_.multipv)));
    return lines;
  }

  // The solver gets all the time, but for one depth that gives a turn to play where there is no mate.
  template <class Inform>
  void solve(int turns, Inform inform) {
    constexpr std::uint64_t kFirstLook = 20'000, kForever = UINT64_MAX / 2;
    constexpr std::size_t kMostMates = 100'000;
    Hunt& hunt =
        hunt_.emplace(mate_root_, turns, options_.every_mate ? kMostMates : options_.multipv, only_, meter_);
    depth_ = 1;
    if (!hunt.advance(kFirstLook) || options_.multipv > 1) search_depth(1);
    inform();
    while (hunt.advance(kForever)) {
      if (!options_.every_mate) inform();
    }
  }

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

  // The search's pruning can miss a mate or find a slow one, so the solver gets a share of the work.
  // Returns whether the question is closed.
  bool look_for_mate() {
    constexpr int kRoutineTurns = 5;
    const int claimed = lines_[0].score > kProven ? (kMate - lines_[0].score + 1) / 2 : 0;
    if (claimed > 0 && (!hunt_ || hunt_->is_refuted() || claimed > kRoutineTurns) && claimed_ == 0)
      hunt_.reset();
    if (!hunt_) hunt_.emplace(mate_root_, claimed > 0 ? claimed : kRoutineTurns, 1, only_, meter_);
    if (claimed > 0) hunt_->narrow(claimed_ = claimed);
    const std::uint64_t searched = meter_.watch().work() - hunted_;
    const bool winning = claimed > 0 || !hunt_->mates().empty();
    const std::uint64_t until = meter_.watch().work() + searched / (winning ? 1 : 8);
    while (meter_.watch().work() < until && hunt_->advance(until - meter_.watch().work())) {
    }
    hunted_ = meter_.watch().work();
    return hunt_->has_shortest() && options_.multipv == 1;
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
  typename Node::ForMates mate_root_;
  std::optional<Hunt> hunt_;
  std::vector<RootLine> lines_;
  int depth_ = 0, root_turns_ = 0;
  int claimed_ = 0;           // the search's own mate
  std::uint64_t hunted_ = 0;  // the work up to the end of the solver's last share
  bool every_turn_searched_ = false;
};

template <SearchNode Node>
SearchReport search_by_deepening(const Node& root, const SearchOptions& options,
                                 const std::vector<typename Node::Turn>& only,
                                 const SearchResources& resources, Control& control,
                                 const SearchListener& listener) {
  Budget budget(options, control);
  Watch watch = first_turn_watch(control);
  const auto first_turn = only.empty() ? Node(root).any_turn(watch) : only[0];
  if (!first_turn) return {.verdict = MateVerdict::kRefuted, .complete = true};
  const auto member = [&](int index) {
    return std::make_unique<Deepening<Node>>(root, options, only, *first_turn, resources, index, budget);
  };
  const auto leader = member(0);
  resources.crew.run(control, [&](int index) {
    if (index > 0) {
      if (!options.mate) member(index)->help(index);
      return;
    }
    leader->lead(listener);
    budget.finish();
  });
  SearchReport report = leader->report();
  if (options.wants_proof) report.proof = leader->proof();
  return report;
}

}  // namespace pyboard::PYBOARD_PATH::search
