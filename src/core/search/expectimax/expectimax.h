// Expectimax for a game of two or more seats with dice, in which each seat plays for its own chance.
//
// Bounds prune little where values are means, so the evaluation prunes instead: a move that looks worse is
// searched less deeply, and again in full if it then looks best.
#pragma once

#include <concepts>
#include <cstring>
#include <optional>
#include <vector>

#include "search/budget.h"
#include "search/claims.h"
#include "search/expectimax/shares.h"
#include "search/transposition_table.h"
#include "search/tuning.h"

namespace pyboard::PYBOARD_PATH::search {

// A state is small and is copied. `after(move)` leaves the rolled dice unknown, and the evaluation takes an
// unknown die at its mean. No move is listed before `roll()` has settled every die that it needs.
template <class State>
concept ChanceState = requires(const State state, typename State::Judge judge,
                               std::vector<typename State::Move>& moves, int number) {
  { state.seat() } -> std::same_as<Seat>;
  { state.key() } -> std::same_as<std::uint64_t>;
  { state.evaluate() } -> std::same_as<Shares>;
  // The evaluation, where it is exact and a search could only spoil it.
  { state.solution() } -> std::same_as<std::optional<Shares>>;
  // Those worth a look at this depth, and always a win. Returns whether that is all of them.
  { state.find_moves(moves, number) } -> std::same_as<bool>;
  { state.after(moves[0]) } -> std::same_as<State>;
  // A thread's quick way to the evaluation after each move of one state.
  judge.start(state);
  { judge.shares_after(moves[0]) } -> std::same_as<Shares>;
  // Tells a position's moves apart.
  { State::tag_of(moves[0]) } -> std::same_as<std::uint32_t>;
  // Equally likely outcomes, which are all that there are or a sample.
  { state.roll().outcomes } -> std::convertible_to<int>;
  { state.roll().is_sample } -> std::convertible_to<bool>;
  { state.settled(state.roll(), number) } -> std::same_as<State>;
};

// What the table knows of a state whose dice are settled.
struct Choice {
  Shares shares{};
  std::uint32_t move = 0;  // its tag
};
static_assert(sizeof(Choice) == sizeof(Hint));

inline std::optional<Choice> known_choice(const TranspositionTable& table, std::uint64_t key, int depth) {
  const Entry entry = table.find(key, 0);
  return entry.bound != 0 && entry.depth >= depth ? std::optional(std::bit_cast<Choice>(entry.hint))
                                                  : std::nullopt;
}

// For a move that has `share` and this rank, where the best has `best`.
inline int chance_reduction(std::int32_t best, std::int32_t share, int rank) {
  // The difference of the logarithms of their odds, roughly, in thousandths.
  const std::int64_t slope = 1 + (std::int64_t{best} * (kCertain - share) >> 30);
  const std::int64_t gap = std::max(0, best - share) * std::int64_t{1000} / slope;
  return (static_cast<int>(std::min<std::int64_t>(gap, 1000)) * tuning::kChanceGapWeight +
          std::bit_width(static_cast<unsigned>(rank)) * tuning::kChanceRankWeight + tuning::kChanceBase) /
         1000;
}

template <ChanceState State>
class Expectimax {
 public:
  // Threads divide a roll's outcomes and a node's moves, and find each other's results in the table.
  Expectimax(TranspositionTable& table, Claims* claims, typename State::Judge& judge, Meter& meter)
      : table_(table), claims_(claims), judge_(judge), meter_(meter) {}

  // Of a state after a move, in a game that goes on, with `depth` more moves.
  Shares expected(const State& state, int depth) {
    if (depth >= length(levels_)) levels_.resize(static_cast<std::size_t>(depth) + 1);
    if (const std::optional<Shares> solved = state.solution()) return *solved;
    const auto roll = state.roll();
    if (roll.outcomes == 1) return choose(state, depth);
    MeanShares shares;
    divide(claims_, claims_ != nullptr ? ~state.key() : 0, roll.outcomes,
           [&](int outcome) { shares.add(choose(state.settled(roll, outcome), depth)); });
    return roll.is_sample ? doubted(shares.mean()) : shares.mean();
  }

 private:
  struct Option {
    Shares shares;
    int move, reduction = 0;
  };
  // A depth falls with every move, so no two nodes on one path share these.
  struct Level {
    std::vector<typename State::Move> moves;
    std::vector<Option> options;
  };

  Shares choose(const State& state, int depth) {
    const std::uint64_t key = state.key();
    table_.prefetch(key);
    meter_.watch().tick();
    if (const std::optional<Choice> known = known_choice(table_, key, depth)) return known->shares;
    const Seat seat = state.seat();
    auto& [moves, options] = levels_[depth];
    const bool complete = state.find_moves(moves, depth);
    options.clear();
    judge_.start(state);
    for (int move = 0; move < length(moves); ++move) {
      meter_.count_node();
      options.push_back({judge_.shares_after(moves[move]), move});
      if (options.back().shares[seat] == kCertain) break;
    }
    const auto is_better = [seat](const Option& a, const Option& b) {
      return std::pair(a.shares[seat], b.move) > std::pair(b.shares[seat], a.move);
    };
    if (depth > 1) {
      std::ranges::sort(options, is_better);
      look_deeper(state, key, depth);
    }
    const Option best = *std::ranges::min_element(options, is_better);
    // A seat that has lost may still decide who wins.
    const auto is_as_best = [&](const Option& each) { return each.shares == best.shares; };
    const bool proof =
        best.shares[seat] == kCertain || (complete && std::ranges::all_of(options, is_as_best));
    const Choice choice{proof ? best.shares : doubted(best.shares), State::tag_of(moves[best.move])};
    table_.store(key, {0, depth, Entry::kExact, std::bit_cast<Hint>(choice)}, 0);
    return choice.shares;
  }

  // Leaves the best option with a value of the full depth.
  void look_deeper(const State& state, std::uint64_t key, int depth) {
    const Seat seat = state.seat();
    Level& level = levels_[depth];
    std::vector<Option>& options = level.options;
    const std::int32_t favourite = options[0].shares[seat];
    if (favourite == kCertain) return;
    const auto search = [&](Option& option, int less) {
      if (less < depth - 1) option.shares = expected(state.after(level.moves[option.move]), depth - 1 - less);
    };
    const auto first_look = [&](int rank) {
      Option& option = options[rank];
      option.reduction = rank == 0 ? 0 : chance_reduction(favourite, option.shares[seat], rank);
      search(option, option.reduction);
    };
    // No first look depends on another, so threads can divide them all.
    if (claims_ != nullptr) divide(claims_, key, length(options), first_look);
    for (std::int32_t rank = 0, best = -1; rank < length(options) && best < kCertain; ++rank) {
      if (claims_ == nullptr) first_look(rank);
      Option& option = options[rank];
      if (option.reduction > 0 && option.shares[seat] >= best && option.shares[seat] > 0) search(option, 0);
      best = std::max(best, option.shares[seat]);
    }
  }

  TranspositionTable& table_;
  Claims* claims_;
  typename State::Judge& judge_;
  Meter& meter_;
  std::vector<Level> levels_;  // by depth
};

}  // namespace pyboard::PYBOARD_PATH::search
