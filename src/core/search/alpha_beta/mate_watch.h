// The mate solver's part in a plain search. Alpha-beta's pruning can miss a mate of either side, or find a
// slow one. So the solver gets a share of each thread's nodes to look for one, and checks each turn that
// would be best.
#pragma once

#include "search/alpha_beta/teamwork.h"
#include "search/mates/mate_hunt.h"
#include "search/tuning.h"

namespace pyboard::PYBOARD_PATH::search {

template <class Node>
class MateWatch {
 public:
  using ForMates = typename Node::ForMates;
  using Line = RootLine<typename Node::Turn>;
  static constexpr int kSolvers = 3;

  MateWatch(const Teamwork<Node>& team, const SolverTools<ForMates>& tools)
      : team_(team),
        meter_(tools.meter),
        hunt_(ForMates(team.root), tuning::kRoutineMateTurns, 1, team.only, tools),
        short_hunt_(ForMates(team.root), tuning::kShortMateTurns, 1, team.only, tools.unguided()),
        node_(team.root),
        guard_(node_, tools.unguided()) {
    node_.attach(meter_.watch(), tools.memory);
  }

  MateHunt<ForMates>& hunt() { return hunt_; }

  // Spends the solver's share of the search's effort since the last call. The shortest mate ends the search.
  void take_turn(const Line& best) {
    using namespace tuning;
    const std::int64_t effort = search_effort() - std::exchange(credited_, search_effort());
    const bool is_mating = best.score > kDecisive || hunt_.has_mate();
    credit_ +=
        effort * (is_mating ? kSolverShareMating : share_for(best.score, kSolverShare, kSolverShareAhead));
    guard_credit_ += effort * share_for(-best.score, kGuardShare, kGuardShareBehind);
    // On many timelines even a level score can hide a short mate, so a search that can afford it looks in
    // full.
    if (team_.root.is_wide() && team_.budget.nodes() >= static_cast<std::uint64_t>(kFullLookFromNodes))
      credit_ = std::max(credit_, (kEarlySolverEffort - hunted_) * kWhole);
    // The solver lists turns again to find its place, so it needs ever longer spells.
    const std::int64_t spell = credit_ / kWhole;
    if (spell < std::max(kLeastSpell, hunted_ / 4)) return;
    const std::int64_t spent = solving([&] { hunt_for(spell, best); });
    credit_ = hunt_.is_done() ? 0 : credit_ - spent * kWhole;
    hunted_ += spent;
    if (!hunt_.has_shortest() || team_.options.multipv > 1) return;
    team_.budget.finish();
    Watch::throw_stopped();
  }

  // `line` has one turn. If that allows a mate which is quickly proved, the line becomes that mate.
  bool finds_mate_after(Line& line) {
    if (team_.options.skill != kFullSkill) return false;
    node_.play(line.turns[0]);
    auto mate = team_.mates.find(node_.key()).mate;
    if (!mate && !node_.is_drawn()) mate = guard();
    node_.undo(line.turns[0]);
    if (!mate) return false;
    line.score = -kMate + 1 + mate->plies;
    mate->write(line.turns);
    return true;
  }

 private:
  using Solver = MateSolver<ForMates>;
  // Shares are in parts of this.
  static constexpr std::int64_t kWhole = 64;
  static constexpr std::int64_t kLeastSpell = 50;

  std::int64_t search_effort() const { return meter_.effort() - solver_effort_; }

  // The side that is ahead is the more likely to have a mate.
  static int share_for(int lead, int when_level, int when_ahead) {
    using namespace tuning;
    return when_level + when_ahead * std::clamp(lead - kLeastLead, 0, kFullLead) / kFullLead;
  }

  template <class Work>
  std::int64_t solving(Work work) {
    const std::int64_t start = meter_.effort();
    work();
    solver_effort_ += meter_.effort() - start;
    return meter_.effort() - start;
  }

  void hunt_for(std::int64_t spell, const Line& best) {
    using namespace tuning;
    const std::int64_t until = meter_.effort() + spell;
    const auto left = [&] { return until - meter_.effort(); };
    if (!hunt_.has_mate() && best.score <= kProven)
      short_hunt_.advance(hunted_ < kEarlySolverEffort ? spell : spell * kLateShortShare / kWhole);
    hunt_.collect();
    // A likely mate is often longer than it seems, since the search has not tried the best defence.
    const int seen = best.score > kProven ? (kMate - best.score + 1) / 2 : likely_mate_in(best.score) + 1;
    hunt_.aim_at(best.score > kProven ? seen : std::max(seen, kRoutineMateTurns));
    if (best.score > kDecisive && left() > 0) hunt_.follow(best.turns[0], seen, left() * kLeadShare / kWhole);
    while (left() > 0 && hunt_.advance(left())) {
    }
  }

  // A turn that stays the best is looked at further as the search grows.
  typename Solver::Mate guard() {
    if (std::exchange(guarded_key_, node_.key()) != node_.key()) {
      threat_ = guard_.question(tuning::kGuardMateTurns, {}, false);
      guarded_ = 0;
    }
    // A mate that one turn allows is likely to follow the next too.
    const std::int64_t spell = std::max(guard_credit_ / kWhole, 2 * first_proof_ - guarded_);
    if (spell < kLeastSpell) return nullptr;
    typename Solver::Mate mate;
    const std::int64_t spent = solving([&] { mate = guard_.solve(threat_, spell); });
    guard_credit_ -= spent * kWhole;
    guarded_ += spent;
    if (!mate) return nullptr;
    team_.mates.add_mate(node_.key(), mate);
    if (first_proof_ == 0) first_proof_ = guarded_;
    return mate;
  }

  const Teamwork<Node>& team_;
  Meter& meter_;
  // A proof's cost varies so widely with the order of the attacks that two orders beat either one.
  MateHunt<ForMates> hunt_, short_hunt_;
  std::int64_t solver_effort_ = 0, hunted_ = 0;
  std::int64_t credit_ = 0, guard_credit_ = 0;  // in parts of kWhole
  std::int64_t credited_ = 0;                   // the search's effort that they cover

  ForMates node_;
  Solver guard_;
  typename Solver::Choice threat_;  // the opponent's, after the turn that was last checked
  std::uint64_t guarded_key_ = 0;
  std::int64_t guarded_ = 0, first_proof_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
