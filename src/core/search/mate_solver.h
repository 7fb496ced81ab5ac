// Proves or refutes a forced mate by trying every turn of both sides.
#pragma once

#include <vector>

#include "search/budget.h"
#include "search/node.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class MateSolver {
 public:
  using Turns = std::vector<typename Node::Turn>;
  enum class Result : std::uint8_t { kProved, kRefuted, kOutOfNodes };

  MateSolver(Node& node, Meter& meter) : node_(node), meter_(meter) {}

  // Whether the mover mates within `turns` of their own, beginning with one of `only` if that has any.
  Result solve(int turns, std::uint64_t nodes, const Turns& only, Turns& line) {
    last_node_ = meter_.nodes() + nodes;
    out_of_nodes_ = false;
    if (only.empty() && mates(turns, 0, line)) return Result::kProved;
    for (const auto& turn : only) {
      node_.play(turn);
      const bool won = is_lost(turns - 1, 1, node_.in_check(), line);
      node_.undo(turn);
      if (won) {
        line.insert(line.begin(), turn);
        return Result::kProved;
      }
    }
    return out_of_nodes_ ? Result::kOutOfNodes : Result::kRefuted;
  }

 private:
  bool spend_node() {
    meter_.count_node();
    out_of_nodes_ = out_of_nodes_ || meter_.nodes() > last_node_;
    return !out_of_nodes_;
  }

  bool mates(int turns, int ply, Turns& line) {
    bool won = false;
    if (ply + 2 >= kMaxPly) return false;
    // Checks first. The last turn must be one.
    for (const bool checks : {true, false}) {
      if (won || out_of_nodes_ || (!checks && turns == 1)) break;
      node_.for_each_turn(nullptr, [&](const TurnSummary& /*turn*/) {
        if (!spend_node()) return false;
        won = node_.in_check() == checks && is_lost(turns - 1, ply + 1, checks, line);
        if (won) line.insert(line.begin(), node_.last_turn());
        return !won;
      });
    }
    return won;
  }

  // `line` becomes the longest defence that was seen.
  bool is_lost(int turns, int ply, bool in_check, Turns& line) {
    line.clear();
    if (!node_.has_turn()) return in_check;
    if (turns == 0 || node_.is_drawn()) return false;
    bool lost = true;
    const Ordering ordering{history_, ply, {}};
    node_.for_each_turn(&ordering, [&](const TurnSummary& turn) {
      Turns rest;
      lost = spend_node() && mates(turns, ply + 1, rest);
      if (!lost) {
        for (const Digest move : turn.moves) history_.reward(ply & 1, move, 256);
      } else if (rest.size() >= line.size()) {
        rest.insert(rest.begin(), node_.last_turn());
        line = std::move(rest);
      }
      return lost;
    });
    return lost;
  }

  Node& node_;
  Meter& meter_;
  History history_;
  std::uint64_t last_node_ = 0;
  bool out_of_nodes_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::search
