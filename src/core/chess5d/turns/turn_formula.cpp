#include "chess5d/turns/turn_formula.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

constexpr std::int64_t kMostBytesOfUses = 160 << 20;

search::Literal operator!(search::Literal literal) {
  literal.negated = !literal.negated;
  return literal;
}

}  // namespace

template <class Test>
const ValueSet* TurnFormula::values(int count, Test test) {
  watch_.tick(1 + count / 128);
  return &sets_.emplace_back(count, test);
}

template <class Test>
TurnFormula::Literal TurnFormula::uses(Slot axis, Test test) {
  return {axes_[axis],
          values(length(uses_.of(axis)), [&](int value) { return test(uses_.of(axis)[value]); })};
}

template <class Test>
const ValueSet* TurnFormula::jumps_where(Test test) {
  return values(1 + length(space_.jumps()),
                [&](int value) { return value > 0 && test(space_.jumps()[value - 1]); });
}

TurnFormula::Literal TurnFormula::fewer_branches_than(int count) const {
  return {branch_count_, below_[std::min(count, most_branches_ + 1)]};
}

void TurnFormula::require(std::initializer_list<Literal> literals) {
  watch_.tick();
  solver_.add_clause(literals);
}

TurnFormula::TurnFormula(const Multiverse& multiverse, const TurnSpace& space, int most_branches,
                         bool forward, Watch& watch)
    : multiverse_(multiverse),
      space_(space),
      watch_(watch),
      most_branches_(most_branches),
      uses_(multiverse, space, most_branches, watch, kMostBytesOfUses) {
  add_variables();
  if (space.hopeless()) require({});
  move_the_present(forward);
  forbid_threats();
  tie_hops();
  tie_branches();
  count_branches();
  share_out_sources();
  sets_.clear();
}

void TurnFormula::add_variables() {
  for (Slot axis{0}; axis < axis_count(); ++axis)
    axes_.push_back(solver_.add_variable(uses_.value_count(axis)));
  for (int branch = 0; branch < most_branches_; ++branch)
    branches_.push_back(solver_.add_variable(1 + length(space_.jumps())));
  branch_count_ = solver_.add_variable(most_branches_ + 1);
  for (int limit = 0; limit <= most_branches_ + 1; ++limit)
    below_.push_back(values(most_branches_ + 1, [&](int count) { return count < limit; }));
}

void TurnFormula::tie_hops() {
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    for (const Use& hop : uses_.of(axis)) {
      if (hop.kind != Use::kHopOut) continue;
      const Literal out = uses(axis, [&](const Use& use) { return use == hop; });
      const Literal in = uses(hop.partner, [&](const Use& use) {
        return use.kind == Use::kHopIn && use.move.from == hop.move.from;
      });
      require({!out, in});
      require({out, !in});
    }
  }
}

// Each axis gets a variable for its place among the branches. The last value is for none.
void TurnFormula::tie_branches() {
  std::vector<const ValueSet*> only;
  std::vector<const ValueSet*> before;
  for (int branch = 0; branch <= most_branches_; ++branch) {
    only.push_back(values(most_branches_ + 1, [&](int place) { return place == branch; }));
    before.push_back(
        values(most_branches_ + 1, [&](int place) { return place < branch || place == most_branches_; }));
  }
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    const Variable place = solver_.add_variable(most_branches_ + 1);
    const Literal leaves = uses(axis, [](const Use& use) { return use.kind == Use::kLeave; });
    const Literal skips = uses(axis, [](const Use& use) { return use.kind == Use::kSkip; });
    require({leaves, {place, only[most_branches_]}});
    require({!leaves, {place, only[most_branches_], true}});
    const auto* from_here = jumps_where([&](const Jump& jump) { return jump.source == axis; });
    const auto* onto_here = jumps_where([&](const Jump& jump) { return jump.head == axis; });
    for (int branch = 0; branch < most_branches_; ++branch) {
      require({{branches_[branch], from_here, true}, {place, only[branch]}});
      require({{branches_[branch], from_here}, {place, only[branch], true}});
      // A jump to a playable board branches only once that has been played.
      require({{branches_[branch], onto_here, true}, {place, before[branch]}});
      require({{branches_[branch], onto_here, true}, !skips});
    }
    for (const Use& departure : uses_.of(axis)) {
      if (departure.kind != Use::kLeave) continue;
      std::vector<Literal> lands = {!uses(axis, [&](const Use& use) { return use == departure; })};
      const auto* by_piece =
          jumps_where([&](const Jump& jump) { return jump.move.from == departure.move.from; });
      for (const Variable branch : branches_) {
        require({{branch, by_piece, true}, !lands[0]});
        lands.push_back({branch, by_piece});
      }
      solver_.add_clause(lands);
    }
  }
}

// The branches imply their number, but to find a shortage from them alone would take every order of them. So
// a running total counts the boards that are left by a branch.
void TurnFormula::count_branches() {
  const auto* any_jump = jumps_where([](const Jump& /*jump*/) { return true; });
  for (int branch = 0; branch < most_branches_; ++branch) {
    require({{branches_[branch], any_jump}, fewer_branches_than(branch + 1)});
    require({{branches_[branch], any_jump, true}, !fewer_branches_than(branch + 1)});
  }
  Variable before = solver_.add_variable(most_branches_ + 1);
  require({{before, below_[1]}});
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    const Variable after =
        axis + 1 == axis_count() ? branch_count_ : solver_.add_variable(most_branches_ + 1);
    const Literal leaves = uses(axis, [](const Use& use) { return use.kind == Use::kLeave; });
    for (int count = 0; count <= std::min<int>(axis, most_branches_); ++count) {
      const Literal at_least{before, below_[count], true};
      const Literal at_most{before, below_[count + 1]};
      require({!at_least, {after, below_[count], true}});
      require({!at_least, !leaves, {after, below_[count + 1], true}});
      require({!at_most, {after, below_[std::min(count + 2, most_branches_ + 1)]}});
      require({!at_most, leaves, {after, below_[count + 1]}});
    }
    before = after;
  }
}

// Each board has one piece to send to another.
void TurnFormula::share_out_sources() {
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    std::vector<int> sources;
    for (const Use& use : uses_.of(axis)) sources.push_back(use.kind == Use::kHopIn ? use.partner : kNoSlot);
    solver_.add_claims(axes_[axis], std::move(sources));
  }
  std::vector<int> sources = {kNoSlot};
  for (const Jump& jump : space_.jumps()) sources.push_back(jump.source);
  for (const Variable branch : branches_) solver_.add_claims(branch, sources);
}

void TurnFormula::move_the_present(bool forward) {
  std::vector<Span> spans;
  space_.find_spans(multiverse_, spans);
  const auto* yes = values(2, [](int value) { return value == 1; });
  for (const Span& span : spans) {
    const Literal within{branch_count_, values(most_branches_ + 1, [&](int count) {
                           return count >= span.fewest && count <= span.most;
                         })};
    if (forward && span.present < spans[0].present) require({!within});
    const Literal rewound{solver_.add_variable(2), yes};
    const auto* rewinding = jumps_where([&](const Jump& jump) { return space_.rewinds(span, jump.move, 0); });
    std::vector<Literal> reasons = {!rewound};
    for (int branch = 0; branch < std::min(most_branches_, space_.active_branches()); ++branch) {
      reasons.push_back({branches_[branch], rewinding});
      require({!reasons.back(), rewound});
    }
    solver_.add_clause(reasons);
    if (forward) require({!within, !rewound});
    for (Slot axis{0}; axis < axis_count(); ++axis) {
      if (span.requires_move(space_.axes()[axis]))
        require({!within, rewound, uses(axis, [](const Use& use) { return use.kind != Use::kSkip; })});
    }
  }
}

void TurnFormula::forbid_threats() {
  std::vector<Literal> clause;
  for (const SlotUses::Threat& threat : uses_.threats()) {
    clause.clear();
    for (const auto& [slot, needed] : threat)
      clause.push_back({slot < axis_count() ? axes_[slot] : branches_[slot - axis_count()], needed, true});
    watch_.tick();
    solver_.add_clause(clause);
  }
}

Turn TurnFormula::moves() const {
  Turn moves;
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    const Use& use = uses_.of(axis)[solver_.value_of(axes_[axis])];
    if (use.kind == Use::kStep || use.kind == Use::kHopIn) moves.push_back(use.move);
  }
  for (int branch = 0; branch < solver_.value_of(branch_count_); ++branch)
    moves.push_back(space_.jumps()[solver_.value_of(branches_[branch]) - 1].move);
  return moves;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
