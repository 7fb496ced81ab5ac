// What alpha-beta and the mate solver ask of a game, and the move ordering that they offer it.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <span>
#include <string>

#include "base/watch.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::search {

constexpr Digest digest_of(std::uint64_t move_bits) {
  return std::max<Digest>(1, static_cast<Digest>((move_bits * 0x9e3779b97f4a7c15) >> 52));
}

// What has worked so far in one thread's search.
class History final : public ThreadMemory {
 public:
  void forget() override {
    table_ = {};
    killers_ = {};
  }

  int of(int side, Digest move) const { return table_[side][move]; }
  Digest killer(int ply) const { return killers_[ply]; }

  // Each entry moves toward the limit by a share of its distance from it.
  void reward(int side, Digest move, int bonus) {
    std::int16_t& entry = table_[side][move];
    entry = static_cast<std::int16_t>(entry + bonus - entry * std::abs(bonus) / kLimit);
  }
  void set_killer(int ply, Digest move) { killers_[ply] = move; }

  static constexpr int kLimit = 8192;

 private:
  std::array<std::array<std::int16_t, kDigests>, 2> table_{};
  std::array<Digest, kMaxPly + 1> killers_{};
};

// How to rank the moves of one node.
struct Ordering {
  static constexpr int kGoodCapture = 4 * History::kLimit;

  const History& history;
  int ply;
  std::span<const Digest> hints;
  bool captures_only = false;
  // At the horizon, the best score so far. Once that is no mate, the game may leave out its dearer turns.
  const int* best_at_horizon = nullptr;

  // `gain` is the material that the move is likely to win, and `bias` the game's opinion of a quiet move.
  int score(Digest move, int gain, int bias) const {
    if (std::ranges::find(hints, move) != hints.end()) return 8 * kGoodCapture;
    if (gain > 0) return kGoodCapture + gain;
    if (move == history.killer(ply)) return 2 * History::kLimit;
    return history.of(ply & 1, move) + bias;
  }
};

// The turn that a node has just made.
struct TurnSummary {
  std::span<const Digest> moves;
  bool tactical = false;  // it captures or promotes
};

// Besides these, a node has a template that makes each legal turn, best first, for as long as `visit` returns
// true:  for_each_turn(const Ordering*, visit(const TurnSummary&)).  With no ordering, any order will do.
template <class Node>
concept SearchNode =
    std::copy_constructible<Node> && requires(Node node, const typename Node::Turn& turn, Watch& watch) {
      node.attach(watch);
      { node.key() } -> std::same_as<std::uint64_t>;
      { node.evaluate() } -> std::same_as<int>;
      { node.in_check() } -> std::same_as<bool>;
      { node.is_drawn() } -> std::same_as<bool>;
      { node.has_turn() } -> std::same_as<bool>;
      // Whether a turn is a single move, so that captures can be followed cheaply.
      { node.is_simple() } -> std::same_as<bool>;
      // Within `visit`.
      { node.last_turn() } -> std::convertible_to<typename Node::Turn>;
      { node.play(turn) } -> std::same_as<TurnSummary>;
      node.undo(turn);
      { Node::text(turn) } -> std::same_as<std::string>;
    };

}  // namespace pyboard::PYBOARD_PATH::search
