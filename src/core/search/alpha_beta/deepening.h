// A whole search: how alpha-beta, the mate solver and the threads share the time, and what they report.
#pragma once

#include "search/alpha_beta/root_helper.h"
#include "search/mates/mate_hunt.h"
#include "search/mates/mate_proof.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class Deepening {
 public:
  using Turn = typename Node::Turn;
  using Turns = std::vector<Turn>;

  Deepening(const Node& root, const SearchOptions& options, const Turns& only, const Turn& first_turn,
            const SearchResources& resources, Budget& budget, RootLedger<Turn>& ledger)
      : options_(options),
        only_(only),
        budget_(budget),
        meter_(budget),
        root_(root, only, first_turn, options.multipv, resources.table,
              resources.memory<typename Node::Memory>(0), meter_,
              resources.crew.size() > 1 ? &ledger : nullptr),
        mate_root_(root),
        outlook_(root.outlook()) {}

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
      double need = 1;
      while (root_.depth() < budget_.max_depth() &&
             (root_.depth() == 0 || budget_.time_for_another_depth(need))) {
        const Line before = best();
        root_.search(root_.depth() + 1);
        need = need_after(before, need);
        const bool solved = look_for_mate();
        inform();
        if (solved || is_settled()) return;
      }
    });
  }

  SearchReport report() const {
    SearchReport report{
        std::max(root_.depth(), options_.mate ? 1 : 0), budget_.nodes(), budget_.seconds(), {}};
    for (const Line& line : best_lines()) {
      SearchLine& text = report.lines.emplace_back();
      for (const Turn& turn : line.turns) text.turns.push_back(Node::text(turn));
      text.score = line.score;
      if (line.score > kProven) text.mate = (kMate - line.score + 1) / 2;
      if (line.score < -kProven) text.mate = -(kMate + line.score) / 2;
      text.wdl = wdl_of(text, outlook_);
      text.outlook = outlook_;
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

  using Line = RootLine<Turn>;

  const Line& best() const { return root_.lines()[0]; }

  // The solver's mates, among the search's lines.
  std::vector<Line> best_lines() const {
    std::vector<Line> lines;
    for (const auto& mate : hunt_ ? hunt_->mates() : std::vector<typename Hunt::Mate>()) {
      lines.push_back({{}, kMate - mate->plies});
      for (auto step = mate; step; step = step->rest) lines.back().turns.push_back(step->turn);
    }
    if (options_.every_mate) return lines;
    typename Node::ForMates node(mate_root_);
    const auto key_after = [&](const Line& line) {
      node.play(line.turns[0]);
      const std::uint64_t key = node.key();
      node.undo(line.turns[0]);
      return key;
    };
    const auto mates = static_cast<std::ptrdiff_t>(lines.size());
    for (const Line& line : root_.lines()) {
      const auto same =
          mates == 0 ? lines.begin()
                     : std::ranges::find(lines.begin(), lines.begin() + mates, key_after(line), key_after);
      if (same == lines.begin() + mates) {
        lines.push_back(line);
      } else if (line.score > same->score) {
        *same = line;
      }
    }
    std::ranges::stable_sort(lines, std::greater(), &Line::score);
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
    if (!hunt.advance(kFirstLook) || options_.multipv > 1) root_.search(1);
    inform();
    while (hunt.advance(kForever)) {
      if (!options_.every_mate) inform();
    }
  }

  // The search's pruning can miss a mate or find a slow one, so the solver gets a share of the work.
  // Returns whether the question is closed.
  bool look_for_mate() {
    constexpr int kRoutineTurns = 5;
    const int score = best().score;
    if (!hunt_) hunt_.emplace(mate_root_, kRoutineTurns, 1, only_, meter_);
    hunt_->aim_at(score > kDecisive ? ((score > kProven ? kMate : kLikelyMate) - score + 1) / 2
                                    : kRoutineTurns);
    const int share = score > kDecisive || !hunt_->mates().empty() ? tuning::kSolverShareMating
                      : score > tuning::kFarAhead                  ? tuning::kSolverShareAhead
                                                                   : tuning::kSolverShare;
    const Watch& watch = meter_.watch();
    const std::uint64_t work = (watch.work() - hunted_) * static_cast<unsigned>(share) / 64;
    const std::uint64_t until = watch.work() + work;
    if (score > kDecisive) hunt_->follow(best().turns[0], work / 2);
    while (watch.work() < until && hunt_->advance(until - watch.work())) {
    }
    hunted_ = meter_.watch().work();
    return hunt_->has_shortest() && options_.multipv == 1;
  }

  // The time that the position deserves. Doubt adds to it, and fades with each depth.
  double need_after(const Line& before, double need) const {
    using namespace tuning;
    constexpr int kFall = 40;
    if (root_.depth() == 1) return need;
    const int doubt = (before.turns[0] != best().turns[0] ? kTimeForNewBest : 0) +
                      (best().score < before.score - kFall ? kTimeForFallingScore : 0);
    return (need + kTimeWhenSure / 100.0) / 2 + doubt / 100.0;
  }

  // On a clock, there is no point in thinking about a forced turn or a proven loss.
  bool is_settled() const {
    return (options_.clock && root_.has_one_turn()) ||
           (best().score < -kProven && root_.depth() > kMate + best().score + 2);
  }

  const SearchOptions& options_;
  const Turns& only_;
  Budget& budget_;
  Meter meter_;
  RootSearch<Node> root_;
  typename Node::ForMates mate_root_;
  Outlook outlook_;
  std::optional<Hunt> hunt_;
  std::uint64_t hunted_ = 0;  // the work up to the end of the solver's last share
};

template <SearchNode Node>
SearchReport search_by_deepening(const Node& root, const SearchOptions& options,
                                 const std::vector<typename Node::Turn>& only,
                                 const SearchResources& resources, Control& control,
                                 const SearchListener& listener) {
  Budget budget(options, control, {tuning::kTurnsLeft, tuning::kMostShares});
  Watch watch = first_turn_watch(control);
  const auto first_turn = only.empty() ? Node(root).any_turn(watch) : only[0];
  if (!first_turn) return {.verdict = MateVerdict::kRefuted, .complete = true};
  RootLedger<typename Node::Turn> ledger;
  const auto leader =
      std::make_unique<Deepening<Node>>(root, options, only, *first_turn, resources, budget, ledger);
  resources.crew.run(control, [&](int member) {
    if (member == 0) {
      leader->lead(listener);
      budget.finish();
    } else if (!options.mate) {
      auto& memory = resources.memory<typename Node::Memory>(member);
      std::make_unique<RootHelper<Node>>(root, ledger, resources.table, memory, budget)->help();
    }
  });
  SearchReport report = leader->report();
  if (options.wants_proof) report.proof = leader->proof();
  return report;
}

}  // namespace pyboard::PYBOARD_PATH::search
