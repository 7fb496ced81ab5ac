// Expectimax with Star1 pruning, for a game of two or more players with dice.
//
// Values are the root player's. A single opponent minimises them. Several opponents each play the move that
// looks best for themselves, since assuming that all unite against one player makes that player timid.
#pragma once

#include <algorithm>
#include <concepts>
#include <vector>

#include "base/bits.h"
#include "base/crew.h"
#include "game/seat.h"
#include "search/budget.h"

namespace pyboard::PYBOARD_PATH::search {

// A state is small and is copied. `after(move)` leaves the rolled dice unknown, and the evaluation takes an
// unknown die at its mean. `settle(move, i)` then gives them the i-th of kOutcomes equally likely sets of
// faces.
template <class State>
concept ChanceState = requires(State state, std::vector<typename State::Move>& moves, int index) {
  { State::kOutcomes } -> std::convertible_to<int>;
  { state.seat() } -> std::same_as<Seat>;
  { state.seats() } -> std::same_as<int>;
  { state.winner() } -> std::same_as<Seat>;
  { state.evaluate(state.seat()) } -> std::same_as<int>;
  // How far a search could move the value from the evaluation, short of a win.
  { state.swing(moves[0], index) } -> std::same_as<int>;
  state.find_moves(moves);  // best first
  { state.after(moves[0]) } -> std::same_as<State>;
  { State::rolls(moves[0]) } -> std::same_as<bool>;
  state.settle(moves[0], index);
};

template <ChanceState State>
class Expectimax {
 public:
  using Move = typename State::Move;
  static constexpr int kWin = 20000;

  Expectimax(Seat seat, Meter& meter) : seat_(seat), meter_(meter), moves_(kMaxDepth + 1) {}

  // The value of a move, exact between alpha and beta. `depth` includes the move.
  int move_value(const State& state, const Move& move, int depth, int ply, int alpha, int beta) {
    meter_.count_node();
    State child = state.after(move);
    if (child.winner() >= 0) return child.winner() == seat_ ? kWin - ply : ply - kWin;
    if (depth <= 1) return child.evaluate(seat_);
    // Dice that no one will move within the search are worth their mean.
    if (!State::rolls(move) || depth <= 2) return choose(child, depth - 1, ply + 1, alpha, beta);

    // Star1: stop once the outcomes that remain cannot bring the mean between alpha and beta.
    const int guess = child.evaluate(seat_);
    const int low = std::max(guess - child.swing(move, depth), -kWin);
    const int high = std::min(guess + child.swing(move, depth), kWin);
    int sum = 0;
    for (int outcome = 0; outcome < State::kOutcomes; ++outcome) {
      const int left = State::kOutcomes - 1 - outcome;
      const int too_low = State::kOutcomes * alpha - sum - left * high;
      const int too_high = State::kOutcomes * beta - sum - left * low;
      if (too_low >= high) return alpha;
      if (too_high <= low) return beta;
      meter_.count_node();
      child.settle(move, outcome);
      sum += std::clamp(choose(child, depth - 1, ply + 1, std::max(too_low, low), std::min(too_high, high)),
                        low, high);
    }
    return sum / State::kOutcomes;
  }

 private:
  int choose(const State& state, int depth, int ply, int alpha, int beta) {
    const bool ours = state.seat() == seat_;
    std::vector<Move>& moves = moves_[ply];
    state.find_moves(moves);
    const int width = ours || state.seats() == 2 ? 4 + depth : 1;
    int best = ours ? -kWin : kWin;
    for (int index = 0; index < std::min(width, static_cast<int>(moves.size())) && alpha < beta; ++index) {
      const int value = move_value(state, moves[index], depth, ply, alpha, beta);
      best = ours ? std::max(best, value) : std::min(best, value);
      if (ours) {
        alpha = std::max(alpha, best);
      } else {
        beta = std::min(beta, best);
      }
    }
    return best;
  }

  Seat seat_;
  Meter& meter_;
  std::vector<std::vector<Move>> moves_;  // by ply
};

template <class Move>
struct RankedMove {
  Move move;
  int score = 0;
};

// Deepens over `moves`, which stay sorted from the best. Threads share out the moves of each depth.
// `on_depth(depth)` follows each finished depth. Returns the last one.
template <ChanceState State, class OnDepth>
int deepen_with_chance(const State& root, std::vector<RankedMove<typename State::Move>>& moves,
                       const SearchOptions& options, Crew& crew, Budget& budget, OnDepth on_depth) {
  constexpr int kWin = Expectimax<State>::kWin;
  constexpr int kUnsearched = -2 * kWin;
  int depth = 0;
  while (depth < budget.max_depth() && (depth == 0 || budget.time_for_another_depth())) {
    std::vector<std::atomic<int>> scores(moves.size());
    for (std::atomic<int>& score : scores) score = kUnsearched;
    // Only the front runners are searched deeply.
    const int width = std::min(length(moves), depth < 2 ? length(moves) : std::max(12, options.multipv));
    std::atomic<int> next = 0;
    std::atomic<int> finished = 0;
    std::atomic<int> best = -kWin;
    const std::uint64_t spent = budget.nodes();
    crew.run(budget.control(), [&](int /*thread*/) {
      Meter meter(budget, spent);
      Expectimax<State> search(root.seat(), meter);
      meter.spend([&] {
        for (int index = next++; index < width; index = next++) {
          // The early depths score every move exactly, to rank them for the later ones.
          const int alpha = options.multipv > 1 || depth < 2 ? -kWin : best.load();
          const int value = search.move_value(root, moves[index].move, depth + 1, 0, alpha, kWin + 1);
          scores[index] = value > alpha ? value : std::min(value, alpha) - 1 - index;
          for (int known = best; value > known && !best.compare_exchange_weak(known, value);) {
          }
          ++finished;
        }
      });
    });
    // An unfinished depth still counts once it has judged the favourite.
    if (scores[0] == kUnsearched) break;
    for (int index = 0; index < length(moves); ++index) moves[index].score = scores[index];
    std::ranges::stable_sort(moves, std::greater(), [](const auto& each) { return each.score; });
    if (finished < width) break;
    on_depth(++depth);
    if (moves[0].score == kWin) break;
  }
  return depth;
}

}  // namespace pyboard::PYBOARD_PATH::search
