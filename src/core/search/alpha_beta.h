// Principal-variation search over whole turns.
//
// A mate score is a proof: a node skips turns only once it has seen one that is not mated, and a node with
// too many turns to finish returns a score that is short of mate.
#pragma once

#include <vector>

#include "search/budget.h"
#include "search/node.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class AlphaBeta {
 public:
  using Turns = std::vector<typename Node::Turn>;

  AlphaBeta(Node& node, TranspositionTable& table, History& history, Meter& meter)
      : node_(node), table_(table), meter_(meter), history_(history), lines_(kMaxPly + 2) {}

  History& history() { return history_; }
  // What follows the root turn that was last searched, if it came out above alpha.
  const Turns& continuation() const { return lines_[1]; }

  // The value of the turn just made at the root. It is exact above `alpha`.
  int search_root_turn(const TurnSummary& turn, int depth, int alpha, int rank) {
    root_depth_ = depth;
    return search_turn(turn, depth, 0, alpha, kMate, rank, node_.in_check());
  }

  // How many turns are worth a look at this depth.
  static int width(int depth) { return 40 + 16 * depth * depth; }
  // A node gives up on proving its own mate after this many.
  static constexpr int kMostDefences = 2000;

 private:
  // For each turn of depth.
  static constexpr int kSafeLead = 130;

  int static_score() { return std::clamp(node_.evaluate(), -kMostUnproven, kMostUnproven); }

  // The value, for its maker, of the turn just made. `rank` counts the turns searched before it.
  int search_turn(const TurnSummary& turn, int depth, int ply, int alpha, int beta, int rank, bool checks) {
    // With many boards nearly every line has a check, so those are extended only near the root.
    const int next = depth - (checks && ply < 2 * root_depth_ && (ply < 2 || node_.is_simple()) ? 0 : 1);
    if (rank == 0) return -search(next, ply + 1, -beta, -alpha, checks);
    int reduction = 0;
    if (depth >= 3 && rank >= 3 && !turn.tactical && !checks) reduction = rank >= 12 && depth >= 4 ? 2 : 1;
    int score = -search(next - reduction, ply + 1, -alpha - 1, -alpha, checks);
    if (score > alpha && reduction > 0) score = -search(next, ply + 1, -alpha - 1, -alpha, checks);
    if (score > alpha && score < beta) score = -search(next, ply + 1, -beta, -alpha, checks);
    return score;
  }

  int search(int depth, int ply, int alpha, int beta, bool in_check) {
    lines_[ply].clear();
    if (node_.is_drawn()) return 0;
    if (depth <= 0 || ply >= kMaxDepth) return quiesce(0, ply, alpha, beta, in_check);
    const bool principal = beta - alpha > 1;
    if (alpha >= kMate - ply - 1) return alpha;

    const std::uint64_t key = node_.key();
    Entry entry = table_.find(key, ply);
    const unsigned useful_bound = entry.score >= beta ? Entry::kAtLeast : Entry::kAtMost;
    if (!principal && entry.depth >= depth && (entry.bound & useful_bound) != 0) return entry.score;

    if (depth <= 3 && !principal && !in_check && std::abs(beta) < kProven) {
      // So far ahead that the few turns left will not change it.
      if (const int guess = static_score(); guess - kSafeLead * depth >= beta) return guess;
    }
    const std::array<Digest, 3> hints = entry.moves;
    const bool at_horizon = depth == 1 && !principal && !node_.is_simple();
    const Ordering ordering{history_, ply, hints, false, at_horizon ? &entry.score : nullptr};
    entry = {-kMate + ply, depth, Entry::kAtMost, hints};
    int rank = 0;
    node_.for_each_turn(&ordering, [&](const TurnSummary& turn) {
      meter_.count_node();
      const int score = search_turn(turn, depth, ply, alpha, beta, rank++, node_.in_check());
      entry.score = std::max(entry.score, score);
      if (score > alpha) {
        alpha = score;
        entry.bound = score >= beta ? Entry::kAtLeast : Entry::kExact;
        entry.moves = {};
        std::copy_n(turn.moves.begin(), std::min(turn.moves.size(), entry.moves.size()), entry.moves.begin());
        if (principal) extend_line(ply);
      }
      if (!turn.tactical) note_quiet_turn(turn, depth, ply, score >= beta);
      return score < beta && wants_more(entry.score, rank, width(depth));
    });
    if (rank == 0 && !in_check) return 0;
    table_.store(key, entry, ply);
    return entry.score;
  }

  // Raises `best` short of mate when it gives up on a proof.
  static bool wants_more(int& best, int searched, int width) {
    if (best > -kProven) return searched < width;
    if (searched >= kMostDefences) best = -kMostUnproven;
    return searched < kMostDefences;
  }

  void extend_line(int ply) {
    lines_[ply].assign(1, node_.last_turn());
    lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
  }

  void note_quiet_turn(const TurnSummary& turn, int depth, int ply, bool cut_off) {
    const int bonus = std::min(32 * depth * depth, 1024);
    for (const Digest move : turn.moves) history_.reward(ply & 1, move, cut_off ? bonus : -bonus / 8);
    if (cut_off && !turn.moves.empty()) history_.set_killer(ply, turn.moves[0]);
  }

  // Follows captures and escapes from check. With several boards to play, the evaluation judges loose pieces.
  int quiesce(int extra_plies, int ply, int alpha, int beta, bool in_check) {
    constexpr int kMostExtraPlies = 6;
    constexpr int kEscapesTried = 6;
    lines_[ply].clear();
    if (extra_plies >= kMostExtraPlies || (extra_plies > 0 && !node_.is_simple()))
      return in_check && !node_.has_turn() ? -kMate + ply : static_score();
    int best = -kMate + ply;
    if (!in_check) {
      best = static_score();
      if (best >= beta || !node_.is_simple()) return best;
    }
    const Ordering ordering{history_, ply, {}, !in_check, &best};
    int searched = 0;
    node_.for_each_turn(&ordering, [&](const TurnSummary& /*turn*/) {
      meter_.count_node();
      const int score = -quiesce(extra_plies + 1, ply + 1, -beta, -std::max(alpha, best), node_.in_check());
      // A mating line ends in the mate.
      if (score > std::max(alpha, best) && beta - alpha > 1) {
        std::abs(score) > kProven ? extend_line(ply) : lines_[ply].clear();
      }
      best = std::max(best, score);
      return best < beta && wants_more(best, ++searched, kEscapesTried);
    });
    return best;
  }

  Node& node_;
  TranspositionTable& table_;
  Meter& meter_;
  History& history_;
  std::vector<Turns> lines_;  // the best line from each ply
  int root_depth_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
