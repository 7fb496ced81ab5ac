#include "chess5d/turns/turn_finder.h"

#include "chess5d/turns/random_order.h"
#include "chess5d/turns/turn_formula.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// In the watch's units. Even a try with no dead end works in proportion to the timelines.
int patience_for(const Multiverse& multiverse) { return 1000 + 32 * multiverse.line_count(); }

}  // namespace

bool TurnFinder::find(Multiverse& multiverse, bool mid_turn, Watch& watch, MoveOrder* order,
                      bool with_jumps) {
  if (order != nullptr) {
    const Question any{multiverse, mid_turn, watch, Enumerator::Scope::kEvery, true};
    const std::optional<bool> found = attempt(any, order, with_jumps, 4 * patience_for(multiverse));
    if (found && (*found || with_jumps)) return *found;
  }
  return decide({multiverse, mid_turn, watch, Enumerator::Scope::kShortest, true});
}

bool TurnFinder::decide(const Question& question) {
  constexpr int kRandomOrders = 4;
  const int patience = patience_for(question.multiverse);
  // Most positions have a turn without jumps, and that is far cheaper to find.
  if (attempt(question, nullptr, false, patience).value_or(false)) return true;
  std::optional<bool> found = attempt(question, nullptr, true, 2 * patience);
  for (std::uint64_t seed = 0; seed < kRandomOrders && !found; ++seed) {
    RandomOrder order(seed);
    found = attempt(question, &order, true, patience);
  }
  return found ? *found : solve_formula(question);
}

std::optional<bool> TurnFinder::attempt(const Question& question, MoveOrder* order, bool with_jumps,
                                        std::int64_t patience) {
  turns_.start(question.multiverse, question.mid_turn, question.watch, order, with_jumps, question.scope);
  const std::optional<bool> found = turns_.next_within(patience);
  if (found.value_or(false) && question.wants_moves) moves_ = turns_.moves();
  turns_.abandon();
  return found;
}

bool TurnFinder::solve_formula(const Question& question) {
  const TurnSpace& space = turns_.space();
  // A formula grows with the branches that it allows. With hundreds of boards, few may be enough.
  constexpr int kFirstBranches = 64;
  for (int branches = kFirstBranches;; branches *= 4) {
    const bool complete = branches >= space.most_branches();
    try {
      TurnFormula formula(question.multiverse, space, std::min(branches, space.most_branches()),
                          question.scope == Enumerator::Scope::kForward, question.watch);
      const std::uint64_t until = complete ? UINT64_MAX : 4 * question.watch.work();
      const bool found = formula.solve(question.watch, until).value_or(false);
      if (found) moves_ = formula.moves();
      if (found || complete) return found;
    } catch (const search::FormulaTooLarge&) {
      return decide_without_whole_formula(question, std::min(branches, space.most_branches()));
    }
  }
}

// A formula of fewer branches than `too_many` can still find a turn, and the enumerator needs little memory
// to prove that there is none. They take turns, with ever more patience.
bool TurnFinder::decide_without_whole_formula(const Question& question, int too_many) {
  // The enumerator builds its own space anew at each attempt.
  const TurnSpace space = turns_.space();
  std::optional<TurnFormula> formula;
  for (int branches = too_many; !formula && branches > 0;) {
    branches = branches * 2 / 3;
    try {
      formula.emplace(question.multiverse, space, branches, question.scope == Enumerator::Scope::kForward,
                      question.watch);
    } catch (const search::FormulaTooLarge&) {
      continue;
    }
  }
  std::int64_t patience = patience_for(question.multiverse);
  for (std::uint64_t seed = 0;; ++seed, patience += patience / 2) {
    const std::uint64_t until = question.watch.work() + static_cast<std::uint64_t>(patience);
    if (formula && formula->solve(question.watch, until).value_or(false)) {
      moves_ = formula->moves();
      return true;
    }
    RandomOrder order(seed);
    if (const std::optional<bool> found = attempt(question, seed % 2 == 0 ? nullptr : &order, true, patience))
      return *found;
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
