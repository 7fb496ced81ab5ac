// How one thread of a search spends its time on alpha-beta and the mate solver, and what it reports.
#pragma once

#include "search/alpha_beta/root_search.h"
#include "search/mates/mate_proof.h"

namespace pyboard::PYBOARD_PATH::search {

// One thread. All do the same work, but the leader alone watches the clock and reports.
template <SearchNode Node>
class Deepening {
 public:
  using Turn = typename Node::Turn;
  using Line = RootLine<Turn>;
  using ForMates = typename Node::ForMates;
  using Mate = typename MatingLine<Turn>::Pointer;

  Deepening(const Teamwork<Node>& team, int member)
      : team_(team),
        options_(team.options),
        meter_(team.budget),
        tools_{team.mates,
               team.resources.table,
               team.resources.template memory<typename Node::Memory>(member),
               meter_,
               member,
               team.resources.crew.size(),
               team.resources.crew.size() * (options_.mate ? 1 : MateWatch<Node>::kSolvers)},
        watch_(options_.mate ? nullptr : std::make_unique<MateWatch<Node>>(team, tools_)),
        root_(team, tools_.memory, meter_, watch_.get()) {
    if (options_.mate) ask(member == 0 ? tools_.unguided() : tools_);
  }

  // `kept` is a mate that an earlier search has proved here, if any.
  void lead(const Mate& kept, const SearchListener& listener) {
    kept_ = kept;
    const auto inform = [&] {
      meter_.report();
      if (listener) listener(report());
    };
    meter_.spend([&] { asked_ ? solve(inform) : deepen(inform); });
    // The shortest mate has ended the search in the middle of a depth.
    if (!asked_ && options_.multipv == 1 && hunt().has_shortest()) inform();
  }

  void help() {
    meter_.spend([&] {
      while (asked_ && asked_->advance(kForever)) {
      }
      while (!asked_ && has_depths_left()) root_.deepen();
    });
  }

  SearchReport report() {
    SearchReport report{std::max(root_.standing().depth, asked_ || hunt().has_mate() ? 1 : 0),
                        team_.budget.nodes(),
                        team_.budget.seconds(),
                        {}};
    const Outlook outlook = team_.root.outlook(report.nodes);
    for (const Line& line : best_lines()) {
      SearchLine& text = report.lines.emplace_back();
      for (const Turn& turn : line.turns) text.turns.push_back(Node::text(turn));
      text.score = line.score;
      if (line.score > kProven) text.mate = (kMate - line.score + 1) / 2;
      if (line.score < -kProven) text.mate = -(kMate + line.score) / 2;
      text.wdl = wdl_of(text, outlook);
      text.outlook = outlook;
    }
    if (!asked_) return report;
    const bool proved = !report.lines.empty() && report.lines[0].mate > 0 &&
                        report.lines[0].mate <= options_.mate.value_or(0);
    report.verdict = proved                 ? MateVerdict::kProved
                     : asked_->is_refuted() ? MateVerdict::kRefuted
                                            : MateVerdict::kUnknown;
    report.complete = asked_->is_complete();
    report.shortest = asked_->has_shortest();
    return report;
  }

  // Of the best mate, or of all where all were asked for. It is empty when there is none, or it is too large.
  std::vector<ProofStep> proof() {
    std::vector<Mate> mates = hunt().mates();
    if (!options_.every_mate && mates.size() > 1) mates.resize(1);
    return write_out_proof(ForMates(team_.root), mates, tools_, team_.budget.control());
  }

  // The solver's mates, among the search's lines.
  std::vector<Line> best_lines() {
    hunt().collect();
    std::vector<Line> lines;
    // A search that was stopped has left its own nodes anywhere.
    std::optional<ForMates> node;
    const auto add_mate = [&](const Mate& mate) {
      if (!node) node.emplace(team_.root);
      lines.push_back({{}, kMate - mate->plies, table_key_after(*node, mate->turn)});
      mate->write(lines.back().turns);
    };
    for (const Mate& mate : hunt().mates()) add_mate(mate);
    if (options_.every_mate) return lines;
    std::ranges::copy(root_.standing().lines, std::back_inserter(lines));
    if (kept_) add_mate(kept_);
    std::ranges::stable_sort(lines, std::greater(), &Line::score);
    std::vector<Line> best;
    for (Line& line : lines) {
      if (length(best) < options_.multipv && std::ranges::count(best, line.key, &Line::key) == 0)
        best.push_back(std::move(line));
    }
    return best;
  }

 private:
  static constexpr std::int64_t kForever = INT64_MAX / 2;

  MateHunt<ForMates>& hunt() { return asked_ ? *asked_ : watch_->hunt(); }

  void ask(const SolverTools<ForMates>& tools) {
    constexpr std::size_t kMostMates = 100'000;
    asked_ = std::make_unique<MateHunt<ForMates>>(ForMates(team_.root), options_.mate.value_or(0),
                                                  options_.every_mate ? kMostMates : options_.multipv,
                                                  team_.only, tools);
  }

  bool has_depths_left() { return root_.standing().depth < team_.budget.max_depth(); }

  template <class Inform>
  void deepen(Inform inform) {
    for (double need = 1; has_depths_left();) {
      const Line before = root_.standing().lines[0];
      root_.deepen();
      watch_->take_turn(root_.standing().lines[0]);
      need = need_after(before, need);
      inform();
      if (is_settled() || !team_.budget.time_for_another_depth(need)) return;
    }
  }

  // The solver gets all the time, but for one depth that gives a turn to play where there is no mate.
  template <class Inform>
  void solve(Inform inform) {
    constexpr std::int64_t kFirstLook = 5000;
    if (!asked_->advance(kFirstLook) || options_.multipv > 1) root_.deepen();
    inform();
    // As in a plain search, the network guides only where the plain order has had its try.
    if (!asked_->has_mate() && asked_->advance(tuning::kEarlySolverEffort) && !options_.every_mate) inform();
    if (!asked_->has_mate() && !asked_->is_done()) ask(tools_);
    while (asked_->advance(kForever)) {
      if (!options_.every_mate) inform();
    }
  }

  // The time that the position deserves. Doubt adds to it, and fades with each depth.
  double need_after(const Line& before, double need) {
    using namespace tuning;
    constexpr int kFall = 40;
    const auto& now = root_.standing();
    if (now.depth == 1) return need;
    const int doubt = (before.key != now.lines[0].key ? kTimeForNewBest : 0) +
                      (now.lines[0].score < before.score - kFall ? kTimeForFallingScore : 0);
    return (need + kTimeWhenSure / 100.0) / 2 + doubt / 100.0;
  }

  // On a clock, there is no point in thinking about a forced turn or a proven loss.
  bool is_settled() {
    const auto& now = root_.standing();
    const int score = now.lines[0].score;
    return (options_.clock && now.is_forced) || (score < -kProven && now.depth > kMate + score + 2);
  }

  const Teamwork<Node>& team_;
  const SearchOptions& options_;
  Meter meter_;
  SolverTools<ForMates> tools_;
  // A search has the one or the other, by whether a mate is asked for.
  std::unique_ptr<MateWatch<Node>> watch_;
  std::unique_ptr<MateHunt<ForMates>> asked_;
  RootSearch<Node> root_;
  Mate kept_;
};

}  // namespace pyboard::PYBOARD_PATH::search
