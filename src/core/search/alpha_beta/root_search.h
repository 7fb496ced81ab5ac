// One depth after another at the root of alpha-beta: which turns it tries, and the best lines among them.
#pragma once

#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/root_ledger.h"

namespace pyboard::PYBOARD_PATH::search {

template <class Turn>
struct RootLine {
  std::vector<Turn> turns;
  int score;
};

template <SearchNode Node>
Request root_request(Node& root, const TranspositionTable& table, int depth) {
  return {depth + tuning::kRootExtraDepth, true, root.in_check(), table.find(root.key(), 0).hint};
}

inline Appetite root_appetite(int turns_seen, int depth) {
  const int width = tuning::kRootTurns + tuning::kRootTurnsByDepth * depth * depth;
  return turns_seen < width ? Appetite::kSensible : Appetite::kForcing;
}

template <SearchNode Node>
class RootSearch {
 public:
  using Turn = typename Node::Turn;
  using Line = RootLine<Turn>;
  using Ledger = RootLedger<Turn>;

  // It chooses among `only` if that has any turn. `first_turn` is the answer until a depth gives another.
  // A thread that works alone has no ledger.
  RootSearch(const Node& root, const std::vector<Turn>& only, const Turn& first_turn, int wanted_lines,
             TranspositionTable& table, typename Node::Memory& memory, Meter& meter, Ledger* ledger)
      : node_(root),
        only_(only),
        table_(table),
        ledger_(ledger),
        search_(node_, table, meter),
        wanted_(wanted_lines),
        lines_{{{first_turn}, 0}} {
    node_.attach(meter.watch(), memory);
  }

  // The best first. They hold what an unfinished depth has found, too.
  const std::vector<Line>& lines() const { return lines_; }
  // The last that was finished.
  int depth() const { return depth_; }
  bool has_one_turn() const { return seen_.size() == 1; }

  void search(int depth) {
    found_.clear();
    seen_.clear();
    std::vector<Turn> known;
    if (depth_ > 0) {
      for (const Line& line : lines_) known.push_back(line.turns[0]);
      announce(depth, lines_);
    }
    known.insert(known.end(), only_.begin(), only_.end());
    for (const Turn& turn : known) {
      node_.play(turn);
      consider(depth, {}, 0, [&] { return turn; });
      node_.undo(turn);
    }
    if (only_.empty()) search_picked_turns(depth);
    lines_ = found_;
    depth_ = depth;
  }

 private:
  void search_picked_turns(int depth) {
    auto& turns = node_.picker(0);
    const Request request = root_request(node_, table_, depth);
    found_.empty() ? turns.start(request) : turns.start_from(found_[0].turns[0], request);
    const auto written = [&] {
      Turn turn;
      turns.write(turn);
      return turn;
    };
    while (turns.next(appetite(depth))) {
      if (consider(depth, turns.facts(), turns.novelty(), written)) turns.adopt();
    }
    if (found_[0].score < -kProven && !turns.was_complete()) {
      for (Line& line : found_) line.score = short_of_mate(line.score);
    }
    turns.finish();
  }

  // A second turn, however poor, shows that the first is not forced.
  Appetite appetite(int depth) const {
    if (length(seen_) < std::max(2, wanted_) || found_[0].score < -kDecisive) return Appetite::kEvery;
    return root_appetite(length(seen_), depth);
  }

  void announce(int depth, const std::vector<Line>& lines) {
    if (ledger_ != nullptr) ledger_->announce(depth, lines.back().score, lines[0].turns[0]);
  }

  // A helper may have tried the move beside other ones, which is no proof that the turn is mated.
  bool is_refuted_by_helper(std::uint64_t novelty, int depth, int alpha) {
    return ledger_ != nullptr && novelty != 0 && alpha > -kDecisive &&
           ledger_->claim(novelty, depth, alpha) == Ledger::Claim::kRefuted;
  }

  // Searches the turn that is on the boards, and returns whether it is the best so far.
  template <class Written>
  bool consider(int depth, const TurnFacts& facts, std::uint64_t novelty, Written written) {
    // Two orders of the same moves are one turn, which shows in where they lead.
    if (std::ranges::find(seen_, node_.key()) != seen_.end()) return false;
    const int rank = length(seen_);
    seen_.push_back(node_.key());
    int score = 0;
    if (length(found_) < wanted_) {
      score = search_.search_root_turn_near(lines_[std::min(found_.size(), lines_.size() - 1)].score, depth);
    } else {
      const int alpha = found_.back().score;
      if (is_refuted_by_helper(novelty, depth, alpha)) return false;
      const int ceiling = search_.ceiling_over(alpha, depth);
      score = search_.search_root_turn(facts, depth, alpha, ceiling, rank);
      if (score >= ceiling) {
        // It is the turn to play, even if there is no time to learn by how much.
        if (wanted_ == 1) lines_ = {{{written()}, std::min(score, kMostStatic)}};
        score = search_.search_root_turn_near(score, depth);
        if (wanted_ == 1) lines_ = found_;
      }
      if (score <= alpha) return false;
      found_.pop_back();
    }
    Line line{{written()}, score};
    line.turns.insert(line.turns.end(), search_.continuation().begin(), search_.continuation().end());
    const auto place =
        found_.insert(std::ranges::upper_bound(found_, score, std::greater(), &Line::score), std::move(line));
    // An unfinished depth is worth keeping once it covers the old lines, unless it would claim a mate that
    // an unsearched turn might escape.
    if (found_.size() >= lines_.size() && found_[0].score > -kProven) lines_ = found_;
    if (length(found_) == wanted_) announce(depth, found_);
    return place == found_.begin();
  }

  Node node_;
  const std::vector<Turn>& only_;
  TranspositionTable& table_;
  Ledger* ledger_;
  AlphaBeta<Node> search_;
  int wanted_, depth_ = 0;
  std::vector<Line> lines_;
  std::vector<Line> found_;          // at the depth in hand
  std::vector<std::uint64_t> seen_;  // the keys after its turns
};

}  // namespace pyboard::PYBOARD_PATH::search
