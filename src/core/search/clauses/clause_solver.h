// Gives each variable one of its values so that every clause holds, or proves that this cannot be done.
//
// A clause is a set of choices, of which at least one must be made: "x is 2 or 5, or y is 0". Each conflict
// teaches a new clause, as in a SAT solver. Since a clause holds whole sets of values, one lesson covers
// every value that fails for the same reason.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <vector>

#include "base/index.h"
#include "base/random.h"
#include "base/value_set.h"
#include "base/watch.h"

namespace pyboard::PYBOARD_PATH::search {

using Variable = Index<struct VariableKind>;

// "The variable is one of these values", or with `negated` that it is none of them.
struct Literal {
  Variable variable;
  const ValueSet* values;
  bool negated = false;
};

// A formula would take more than its share of memory.
struct FormulaTooLarge : std::exception {};

class ClauseSolver {
 public:
  // Value 0 is tried first.
  Variable add_variable(int values);
  // No two literals share a variable. Every clause comes before the first `solve`. May throw FormulaTooLarge.
  void add_clause(std::span<const Literal> literals);

  // Each value uses up the resource of this number, or none where it is negative. The clauses must already
  // forbid two variables to use one. But they would prove a shortage only by trying every way to share it
  // out.
  void add_claims(Variable variable, std::vector<int> resources);

  // Nothing when `watch.work()` reaches `until` first. A later call goes on with all that was learned.
  std::optional<bool> solve(Watch& watch, std::uint64_t until);
  int value_of(Variable variable) const;

 private:
  // The values that are left to all variables lie in one row of words, and each has whole words of its own.
  struct Chunk {
    std::uint64_t values;
    int word;
    Variable variable;
  };
  // It watches two chunks of different variables, and sleeps while both have a value left.
  struct Clause {
    int begin, end;
    std::array<int, 2> watched;
  };
  struct Watcher {
    std::uint64_t values;
    int clause, side;
  };
  struct Removal {
    std::uint64_t values;
    int word, reason;
  };
  struct VariableState {
    int begin, end;  // its words
    int last_value = 0;
    double activity = 0.001;  // never 0
    bool in_lesson = false, at_last_level = false;
  };
  struct Claimant {
    Variable variable;
    std::vector<int> resources;
    ValueSet claiming;
    int held = -1;  // the value whose resource it has been given
    bool visited = false;
  };
  static constexpr int kNoClause = -1;
  // Memory is counted in chunks of 16 bytes. A vector that grows needs twice its size for a moment.
  static constexpr int kMostGivenChunks = 4 << 20, kMostChunks = 7 << 20, kChunksOfClause = 3;

  int chunks_in_use() const { return length(chunks_) + kChunksOfClause * length(clauses_); }

  void attach(int begin);
  void watch_chunk(int clause, int side, int chunk);
  void remove(int word, std::uint64_t values, int reason);
  bool enforce(int clause, Variable variable);
  int propagate(Watch& watch);
  bool has_value(Variable variable, int value) const;
  int find_shortage(Watch& watch);
  bool provide(int index, Watch& watch);
  bool decide();
  void take_back_to(int level);
  void take_back_one();

  void learn(int conflict);
  void add_to_lesson(int clause, Variable except);
  void note_level(Variable variable);
  void forget_long_lessons();

  std::vector<VariableState> variables_;
  std::vector<std::uint64_t> left_, possible_;  // now, and before any decision
  std::vector<Variable> owners_;                // by word, as are the watchers
  std::vector<std::vector<Watcher>> watchers_;
  std::vector<Chunk> chunks_;
  std::vector<Clause> clauses_;
  std::vector<Removal> trail_;
  std::vector<int> level_starts_;
  int propagated_ = 0;
  bool refuted_ = false;

  std::vector<Claimant> claimants_;
  std::vector<int> holders_;  // by resource: a claimant, or -1

  std::vector<std::uint64_t> lesson_, removed_at_last_level_;
  std::vector<Variable> lesson_variables_;
  int variables_at_last_level_ = 0;
  int given_clauses_ = -1, most_lessons_ = 4000;
  unsigned restarts_ = 0;
  double bump_ = 1;
  Random random_{0};
};

}  // namespace pyboard::PYBOARD_PATH::search
