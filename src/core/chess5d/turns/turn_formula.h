// "There is a legal turn", as clauses. Slower to set up than the enumerator, but it keeps every lesson and is
// free to decide the slots in any order, so it settles the positions on which that gets lost.
#pragma once

#include <deque>

#include "chess5d/turns/slot_uses.h"
#include "search/clauses/clause_solver.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class TurnFormula {
 public:
  // For the turns with at most `most_branches`, and with `forward` only those that take the present no
  // further back. `multiverse` and `space` must outlive it. Throws FormulaTooLarge where it would not fit in
  // a few hundred megabytes.
  TurnFormula(const Multiverse& multiverse, const TurnSpace& space, int most_branches, bool forward,
              Watch& watch);

  std::optional<bool> solve(Watch& watch, std::uint64_t until) { return solver_.solve(watch, until); }
  // Once `solve` has said true, in an order in which they can be played.
  Turn moves() const;

 private:
  using Literal = search::Literal;
  using Variable = search::Variable;

  void add_variables();
  void tie_hops();
  void tie_branches();
  void count_branches();
  void share_out_sources();
  void move_the_present(bool forward);
  void forbid_threats();

  template <class Test>
  const ValueSet* values(int count, Test test);
  template <class Test>
  Literal uses(Slot axis, Test test);
  template <class Test>
  const ValueSet* jumps_where(Test test);
  Literal fewer_branches_than(int count) const;
  void require(std::initializer_list<Literal> literals);
  int axis_count() const { return uses_.axis_count(); }

  const Multiverse& multiverse_;
  const TurnSpace& space_;
  Watch& watch_;
  int most_branches_;
  search::ClauseSolver solver_;
  std::deque<ValueSet> sets_;

  SlotUses uses_;
  std::vector<Variable> axes_;
  std::vector<Variable> branches_;
  Variable branch_count_{0};
  std::vector<const ValueSet*> below_;  // the counts below each index
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
