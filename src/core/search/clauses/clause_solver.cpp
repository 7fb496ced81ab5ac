#include "search/clauses/clause_solver.h"

#include <algorithm>
#include <utility>

#include "base/bits.h"

namespace pyboard::PYBOARD_PATH::search {

namespace {

// 1, 1, 2, 1, 1, 2, 4, ... from `index` 1: within a small factor of the best restarts for any run time.
int luby(unsigned index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return static_cast<int>((index + 1) / 2);
}

}  // namespace

Variable ClauseSolver::add_variable(int values) {
  const Variable variable(length(variables_));
  const int begin = length(left_);
  for (; values > 0; values -= 64) left_.push_back(values >= 64 ? ~std::uint64_t{0} : bit(values) - 1);
  variables_.push_back({begin, length(left_)});
  owners_.resize(left_.size(), variable);
  watchers_.resize(left_.size());
  return variable;
}

void ClauseSolver::add_clause(std::span<const Literal> literals) {
  if (chunks_in_use() > kMostGivenChunks) throw FormulaTooLarge();
  const int begin = length(chunks_);
  for (const Literal& literal : literals) {
    bool certain = true;
    int word = variables_[literal.variable].begin;
    for (const std::uint64_t listed : literal.values->words()) {
      const std::uint64_t values = left_[word] & (literal.negated ? ~listed : listed);
      certain = certain && values == left_[word];
      if (values != 0) chunks_.push_back({values, word, literal.variable});
      ++word;
    }
    if (certain) {
      chunks_.resize(static_cast<std::size_t>(begin));
      return;
    }
  }
  attach(begin);
}

void ClauseSolver::add_claims(Variable variable, std::vector<int> resources) {
  holders_.resize(std::max<std::size_t>(holders_.size(), std::ranges::max(resources) + 1), -1);
  ValueSet claiming(length(resources), [&](int value) { return resources[value] >= 0; });
  claimants_.push_back({variable, std::move(resources), std::move(claiming)});
}

// Makes a clause of the chunks from `begin` on, which all have a value left.
void ClauseSolver::attach(int begin) {
  const int end = length(chunks_);
  refuted_ = refuted_ || begin == end;
  if (refuted_) return;
  const int clause = length(clauses_);
  clauses_.push_back({begin, end, {}});
  if (chunks_[begin].variable == chunks_[end - 1].variable) {
    enforce(clause, chunks_[begin].variable);
    return;
  }
  watch_chunk(clause, 0, begin);
  watch_chunk(clause, 1, end - 1);
}

void ClauseSolver::watch_chunk(int clause, int side, int chunk) {
  clauses_[clause].watched[side] = chunk;
  watchers_[chunks_[chunk].word].push_back({chunks_[chunk].values, clause, side});
}

void ClauseSolver::remove(int word, std::uint64_t values, int reason) {
  values &= left_[word];
  if (values == 0) return;
  left_[word] &= ~values;
  trail_.push_back({values, word, reason});
}

// Leaves the variable just its values in the clause. False, with nothing changed, when it has none of them.
bool ClauseSolver::enforce(int clause, Variable variable) {
  const Chunk* chunk = &chunks_[clauses_[clause].begin];
  const Chunk* const end = chunks_.data() + clauses_[clause].end;
  while (chunk != end && (chunk->variable != variable || (chunk->values & left_[chunk->word]) == 0)) ++chunk;
  if (chunk == end) return false;
  for (int word = variables_[variable].begin; word < variables_[variable].end; ++word) {
    const bool named = chunk != end && chunk->word == word;
    remove(word, named ? ~(chunk++)->values : ~std::uint64_t{0}, clause);
  }
  return true;
}

// Returns a clause that can no longer hold, if there is one.
int ClauseSolver::propagate(Watch& watch) {
  for (; propagated_ < length(trail_); ++propagated_) {
    const Removal removal = trail_[propagated_];
    std::vector<Watcher>& watchers = watchers_[removal.word];
    int work = length(watchers);
    for (std::size_t index = 0; index < watchers.size();) {
      const Watcher watcher = watchers[index++];
      if ((watcher.values & left_[removal.word]) != 0 || (watcher.values & removal.values) == 0) continue;
      const Clause& clause = clauses_[watcher.clause];
      const Variable other = chunks_[clause.watched[1 - watcher.side]].variable;
      int next = clause.begin;
      while (next < clause.end &&
             (chunks_[next].variable == other || (chunks_[next].values & left_[chunks_[next].word]) == 0)) {
        ++next;
      }
      work += 16 + next - clause.begin;
      if (next < clause.end) {
        watchers[--index] = watchers.back();
        watchers.pop_back();
        watch_chunk(watcher.clause, watcher.side, next);
      } else if (!enforce(watcher.clause, other)) {
        return watcher.clause;
      }
    }
    watch.tick(1 + work / 256);
  }
  return find_shortage(watch);
}

bool ClauseSolver::has_value(Variable variable, int value) const {
  return has_bit(left_[variables_[variable].begin + value / 64], value % 64);
}

// Gives a resource to each variable that cannot do without. Where that fails, the variables that were asked
// to give way hold too few between them, and one must take a value that needs none of those.
int ClauseSolver::find_shortage(Watch& watch) {
  const auto is_needy = [&](const Claimant& claimant) {
    int word = variables_[claimant.variable].begin;
    return std::ranges::all_of(claimant.claiming.words(),
                               [&](std::uint64_t claiming) { return (left_[word++] & ~claiming) == 0; });
  };
  for (Claimant& claimant : claimants_) {
    if (claimant.held >= 0 && !(has_value(claimant.variable, claimant.held) && is_needy(claimant)))
      holders_[claimant.resources[std::exchange(claimant.held, -1)]] = -1;
  }
  for (int index = 0; index < length(claimants_); ++index) {
    if (claimants_[index].held >= 0 || !is_needy(claimants_[index])) continue;
    for (Claimant& claimant : claimants_) claimant.visited = false;
    if (provide(index, watch)) continue;
    const int begin = length(chunks_);
    for (const Claimant& claimant : claimants_) {
      if (!claimant.visited) continue;
      const ValueSet elsewhere(length(claimant.resources), [&](int value) {
        const int resource = claimant.resources[value];
        return resource < 0 || holders_[resource] < 0 || !claimants_[holders_[resource]].visited;
      });
      int word = variables_[claimant.variable].begin;
      for (const std::uint64_t values : elsewhere.words())
        chunks_.push_back({values, word++, claimant.variable});
    }
    clauses_.push_back({begin, length(chunks_), {}});
    return length(clauses_) - 1;
  }
  return kNoClause;
}

bool ClauseSolver::provide(int index, Watch& watch) {
  Claimant& claimant = claimants_[index];
  const VariableState& state = variables_[claimant.variable];
  claimant.visited = true;
  watch.tick();
  for (const bool displacing : {false, true}) {
    for (int word = state.begin; word < state.end; ++word) {
      for (const int offset : Bits{left_[word]}) {
        const int value = 64 * (word - state.begin) + offset;
        int& holder = holders_[claimant.resources[value]];
        if (holder >= 0 && (!displacing || claimants_[holder].visited || !provide(holder, watch))) continue;
        holder = index;
        claimant.held = value;
        return true;
      }
    }
  }
  return false;
}

// Settles the variable with the most recent conflicts for each value that it has left. False when none is
// open.
bool ClauseSolver::decide() {
  const auto values_left = [&](const VariableState& state) {
    int count = 0;
    for (int word = state.begin; word < state.end; ++word) count += count_bits(left_[word]);
    return count;
  };
  VariableState* best = nullptr;
  double urgency = 0;
  for (VariableState& state : variables_) {
    const int count = values_left(state);
    if (count == 1 || state.activity <= urgency * count) continue;
    best = &state;
    urgency = state.activity / count;
  }
  if (best == nullptr) return false;
  int word = best->begin + best->last_value / 64;
  std::uint64_t chosen = left_[word] & bit(best->last_value % 64);
  if (chosen == 0) {
    int rank = random_.below(values_left(*best));
    for (word = best->begin; rank >= count_bits(left_[word]); ++word) rank -= count_bits(left_[word]);
    for (chosen = left_[word]; rank > 0; --rank) chosen &= chosen - 1;
    chosen = bit(lowest_bit(chosen));
  }
  level_starts_.push_back(length(trail_));
  for (int each = best->begin; each < best->end; ++each)
    remove(each, each == word ? ~chosen : ~std::uint64_t{0}, kNoClause);
  return true;
}

void ClauseSolver::take_back_one() {
  left_[trail_.back().word] |= trail_.back().values;
  trail_.pop_back();
}

void ClauseSolver::take_back_to(int level) {
  if (level >= length(level_starts_)) return;
  while (length(trail_) > level_starts_[level]) take_back_one();
  level_starts_.resize(static_cast<std::size_t>(level));
  propagated_ = length(trail_);
}

int ClauseSolver::value_of(Variable variable) const {
  int word = variables_[variable].begin;
  while (left_[word] == 0) ++word;
  return 64 * (word - variables_[variable].begin) + lowest_bit(left_[word]);
}

void ClauseSolver::note_level(Variable variable) {
  VariableState& state = variables_[variable];
  bool found = false;
  for (int word = state.begin; word < state.end; ++word)
    found = found || (lesson_[word] & removed_at_last_level_[word]) != 0;
  variables_at_last_level_ += (found ? 1 : 0) - (state.at_last_level ? 1 : 0);
  state.at_last_level = found;
}

// The lesson gains the clause's values, but `except` keeps only those that it has in both.
void ClauseSolver::add_to_lesson(int clause, Variable except) {
  const Chunk* chunk = &chunks_[clauses_[clause].begin];
  for (const Chunk* const end = chunks_.data() + clauses_[clause].end; chunk != end;) {
    const Variable variable = chunk->variable;
    VariableState& state = variables_[variable];
    for (int word = state.begin; word < state.end; ++word) {
      const std::uint64_t values = chunk != end && chunk->word == word ? (chunk++)->values : 0;
      lesson_[word] =
          variable == except ? lesson_[word] & values : lesson_[word] | (values & possible_[word]);
    }
    note_level(variable);
    if (std::exchange(state.in_lesson, true)) continue;
    lesson_variables_.push_back(variable);
    state.activity += bump_;
  }
}

// Replaces effects by their causes until one variable alone owes its failure to the last decision. Then goes
// back to where the others had failed, and enforces the lesson on that one.
void ClauseSolver::learn(int conflict) {
  for (Variable variable{0}; variable < length(variables_); ++variable) {
    VariableState& state = variables_[variable];
    if (!has_value(variable, state.last_value)) state.last_value = value_of(variable);
  }
  std::ranges::fill(removed_at_last_level_, 0);
  for (const Removal& removal : std::span(trail_).subspan(level_starts_.back()))
    removed_at_last_level_[removal.word] |= removal.values;
  add_to_lesson(conflict, Variable(-1));
  for (int index = length(trail_) - 1; variables_at_last_level_ > 1; --index) {
    const Removal& removal = trail_[index];
    if ((lesson_[removal.word] & removal.values) != 0) add_to_lesson(removal.reason, owners_[removal.word]);
  }

  const Variable culprit =
      *std::ranges::find_if(lesson_variables_, [&](Variable each) { return variables_[each].at_last_level; });
  int latest = level_starts_.back() - 1;
  while (latest >= level_starts_[0] && (owners_[trail_[latest].word] == culprit ||
                                        (lesson_[trail_[latest].word] & trail_[latest].values) == 0)) {
    --latest;
  }
  const int second_word = latest >= level_starts_[0] ? trail_[latest].word : -1;
  take_back_to(static_cast<int>(std::ranges::upper_bound(level_starts_, latest) - level_starts_.begin()));

  const int begin = length(chunks_);
  std::array<int, 2> watched = {-1, -1};
  for (const Variable variable : lesson_variables_) {
    VariableState& state = variables_[variable];
    state.in_lesson = state.at_last_level = false;
    for (int word = state.begin; word < state.end; ++word) {
      if (lesson_[word] == 0) continue;
      if ((lesson_[word] & left_[word]) != 0) watched[0] = length(chunks_);
      if (word == second_word) watched[1] = length(chunks_);
      chunks_.push_back({std::exchange(lesson_[word], 0), word, variable});
    }
  }
  lesson_variables_.clear();
  variables_at_last_level_ = 0;
  const int clause = length(clauses_);
  clauses_.push_back({begin, length(chunks_), {}});
  for (int side = 0; side < 2 && second_word >= 0; ++side) watch_chunk(clause, side, watched[side]);
  enforce(clause, culprit);

  constexpr double kHuge = 1e100;
  bump_ *= 1.05;
  if (bump_ < kHuge) return;
  for (VariableState& state : variables_) state.activity = (state.activity + 1) / kHuge;
  bump_ /= kHuge;
}

// Before any decision. The limit on their number grows, so that the search still ends.
void ClauseSolver::forget_long_lessons() {
  std::vector<Clause> kept = std::exchange(clauses_, {});
  const std::vector<Chunk> old_chunks = std::exchange(chunks_, {});
  std::stable_sort(kept.begin() + given_clauses_, kept.end(),
                   [](const Clause& a, const Clause& b) { return a.end - a.begin < b.end - b.begin; });
  kept.resize(static_cast<std::size_t>(std::min(length(kept), given_clauses_ + most_lessons_ / 2)));
  most_lessons_ += most_lessons_ / 16;
  for (std::vector<Watcher>& watchers : watchers_) watchers.clear();
  for (const Clause& clause : kept) {
    if (chunks_in_use() > (kMostGivenChunks + kMostChunks) / 2) break;
    const int begin = length(chunks_);
    for (Chunk chunk : std::span(old_chunks).subspan(clause.begin, clause.end - clause.begin)) {
      chunk.values &= left_[chunk.word];
      if (chunk.values != 0) chunks_.push_back(chunk);
    }
    attach(begin);
  }
}

std::optional<bool> ClauseSolver::solve(Watch& watch, std::uint64_t until) {
  constexpr int kShortestRun = 32;
  if (given_clauses_ < 0) given_clauses_ = length(clauses_);
  lesson_.resize(left_.size());
  removed_at_last_level_.resize(left_.size());
  for (int conflicts_left = 0; !refuted_;) {
    if (const int conflict = propagate(watch); conflict != kNoClause) {
      refuted_ = level_starts_.empty();
      if (!refuted_) learn(conflict);
      --conflicts_left;
    } else if (watch.work() >= until) {
      return std::nullopt;
    } else if (conflicts_left <= 0 || chunks_in_use() > kMostChunks) {
      take_back_to(0);
      conflicts_left = kShortestRun * luby(++restarts_);
      if (length(clauses_) > given_clauses_ + most_lessons_ || chunks_in_use() > kMostChunks)
        forget_long_lessons();
    } else {
      if (level_starts_.empty()) possible_ = left_;
      if (!decide()) return true;
    }
  }
  return false;
}

}  // namespace pyboard::PYBOARD_PATH::search
