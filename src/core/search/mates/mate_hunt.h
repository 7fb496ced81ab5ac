// The questions to put to the mate solver: any mate first, then the other first turns that mate where those
// are wanted, and then shorter mates. It can be stopped and asked at any time.
#pragma once

#include <optional>
#include <utility>

#include "search/mates/mate_solver.h"

namespace pyboard::PYBOARD_PATH::search {

template <MateNode Node>
class MateHunt {
 public:
  using Turn = typename Node::Turn;
  using Mate = typename MateSolver<Node>::Mate;

  // For up to `wanted` first turns, among `only` if that has any, that mate within `turns`.
  MateHunt(const Node& root, int turns, std::size_t wanted, std::vector<Turn> only,
           const SolverTools<Node>& tools)
      : node_(root),
        tools_(tools),
        solver_(node_, tools),
        only_(std::move(only)),
        turns_(turns),
        wanted_(wanted) {
    node_.attach(tools.meter.watch(), tools.memory);
  }

  // The shortest first.
  std::vector<Mate> mates() const {
    std::vector<Mate> sorted = mates_;
    if (first_ && sorted.size() < wanted_) sorted.insert(sorted.begin(), first_);
    std::ranges::stable_sort(sorted, {}, [](const Mate& mate) { return mate->plies; });
    return sorted;
  }
  bool is_done() const { return phase_ == Phase::kDone; }
  bool has_mate() const { return first_ || !mates_.empty(); }
  bool is_refuted() const { return is_done() && !has_mate(); }
  // No other first turn mates within the limit.
  bool is_complete() const { return complete_; }
  // No mate is shorter than the first.
  bool has_shortest() const { return shortest_; }

  // Until it has a mate, it looks for one within `turns` instead.
  void aim_at(int turns) {
    if (first_ || turns <= refuted_within_ || turns == turns_) return;
    turns_ = turns;
    complete_ = false;
    enter(Phase::kAny);
  }

  // Spends about `effort` on one first turn that is likely to mate within `turns`.
  void follow(const Turn& lead, int turns, std::int64_t effort) {
    if (phase_ != Phase::kAny) return;
    if (!lead_root_ || lead != lead_ || lead_root_->turns != turns)
      lead_root_ = solver_.question(turns, {lead}, false);
    lead_ = lead;
    if (const Mate mate = solver_.solve(*lead_root_, effort)) accept(mate);
  }

  // Takes a mate that another thread has found, and returns whether that answers the question in hand.
  bool collect() {
    if (phase_ != Phase::kAny && phase_ != Phase::kShorter) return false;
    const Mate mate = tools_.mates.announced();
    if (!mate || (first_ && mate->plies >= first_->plies)) return false;
    accept(mate);
    return true;
  }

  // Returns at a new or shorter mate, with true, or else after about `effort`.
  bool advance(std::int64_t effort) {
    for (const std::int64_t until = tools_.meter.effort() + effort; !is_done();) {
      if (collect()) return true;
      if (!root_) root_ = next_question();
      if (const Mate mate = solver_.solve(*root_, until - tools_.meter.effort())) {
        accept(mate);
        return true;
      }
      if (root_->is_refuted()) {
        end_question();
      } else if (tools_.meter.effort() >= until) {
        return false;
      }
    }
    return false;
  }

 private:
  enum class Phase : std::uint8_t { kAny, kOthers, kShorter, kEachShorter, kDone };

  typename MateSolver<Node>::Choice next_question() {
    if (phase_ == Phase::kShorter) return solver_.question(mates()[0]->attacks() - 1, only_, false);
    if (phase_ == Phase::kEachShorter)
      return solver_.question(mates_[shortened_]->attacks() - 1, {mates_[shortened_]->turn}, false);
    return solver_.question(turns_, only_, phase_ == Phase::kOthers);
  }

  void accept(const Mate& mate) {
    if (phase_ == Phase::kOthers) {
      // This listing has each turn once, the first one too.
      if (first_ && table_key_after(node_, first_->turn) == table_key_after(node_, mate->turn))
        first_ = nullptr;
      mates_.push_back(mate);
      if (mates_.size() + (first_ ? 1 : 0) == wanted_) enter(Phase::kEachShorter);
    } else if (phase_ == Phase::kEachShorter) {
      mates_[shortened_] = mate;
      enter(Phase::kEachShorter);
    } else {
      first_ = mate;
      tools_.mates.announce(mate);
      shortest_ = mate->plies == 1;
      enter(phase_ == Phase::kAny && wanted_ > 1 ? Phase::kOthers : Phase::kShorter);
    }
  }

  void end_question() {
    if (phase_ == Phase::kAny) refuted_within_ = turns_;
    complete_ = complete_ || phase_ == Phase::kAny || phase_ == Phase::kOthers;
    shortest_ = shortest_ || phase_ == Phase::kShorter;
    if (phase_ == Phase::kEachShorter) ++shortened_;
    enter(phase_ == Phase::kOthers || phase_ == Phase::kEachShorter ? Phase::kEachShorter : Phase::kDone);
  }

  void enter(Phase phase) {
    root_.reset();
    phase_ = phase;
    if (phase == Phase::kShorter && shortest_) phase_ = Phase::kDone;
    if (phase != Phase::kEachShorter) return;
    if (first_) mates_.push_back(std::exchange(first_, nullptr));
    while (shortened_ < mates_.size() && mates_[shortened_]->plies == 1) ++shortened_;
    if (shortened_ < mates_.size()) return;
    phase_ = Phase::kDone;
    shortest_ = complete_ || mates()[0]->plies == 1;
  }

  Node node_;
  SolverTools<Node> tools_;
  MateSolver<Node> solver_;
  std::vector<Turn> only_;
  Turn lead_ = {};
  int turns_, refuted_within_ = 0;
  std::size_t wanted_, shortened_ = 0;
  Phase phase_ = Phase::kAny;
  std::optional<typename MateSolver<Node>::Choice> root_, lead_root_;
  Mate first_;  // the best mate so far, unless it is one of `mates_`
  std::vector<Mate> mates_;
  bool complete_ = false, shortest_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::search
