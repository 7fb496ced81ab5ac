// Principal-variation search over whole turns.
//
// A mate score is a proof: a node skips turns only once it has seen one that is not mated, and a node with
// too many turns to finish returns a score that is short of mate.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/alpha_beta/shared_turns.h"
#include "search/budget.h"
#include "search/mates/mate_node.h"
#include "search/tuning.h"

namespace pyboard::PYBOARD_PATH::search {

template <SearchNode Node>
class AlphaBeta {
 public:
  using Turn = typename Node::Turn;

  // A thread that works alone has no claims.
  AlphaBeta(Node& node, TranspositionTable& table, Claims* claims, Meter& meter)
      : node_(node), table_(table), claims_(claims), meter_(meter), lines_(kMaxPly + 2) {}

  // `pause` is called every hundred turns or so, since one root turn can take most of a search.
  void share_time_with(std::function<void()> pause) { pause_ = std::move(pause); }

  // What follows the root turn that was last searched, if it came out above alpha.
  std::span<const Turn> continuation() const { return std::span(lines_[1].turns).first(lines_[1].size); }

  // Where the window of a root turn ends that has to beat `alpha`. A wide one can cost more than all the
  // rest.
  static int ceiling_over(int alpha, int depth) {
    return depth >= tuning::kAspirationDepth && std::abs(alpha) < kMostStatic
               ? alpha + tuning::kAspirationMargin
               : kMate;
  }

  // The value of the turn just made at the root. It is exact between `alpha` and `beta`.
  int search_root_turn(const TurnFacts& turn, int depth, int alpha, int beta, int rank) {
    root_depth_ = depth;
    return search_turn(turn, {depth, 0, alpha, beta, false, true}, rank);
  }

  // The exact value of the turn just made at the root, which is likely to be near `guess`.
  int search_root_turn_near(int guess, int depth) {
    root_depth_ = depth;
    const bool aspires = depth >= tuning::kAspirationDepth && std::abs(guess) < kMostStatic;
    int margin = tuning::kAspirationMargin;
    int alpha = aspires ? guess - margin : -kMate;
    int beta = aspires ? guess + margin : kMate;
    for (;; margin *= 3) {
      const int score = search_turn({}, {depth, 0, alpha, beta, false, true}, 0);
      if (score > alpha && score < beta) return score;
      if (score <= alpha) alpha = score - margin < -kMostStatic ? -kMate : score - margin;
      if (score >= beta) beta = score + margin > kMostStatic ? kMate : score + margin;
    }
  }

 private:
  // Keeps its turns' memory.
  struct Variation {
    std::vector<Turn> turns;
    std::size_t size = 0;
  };

  struct Window {
    int depth, ply, alpha, beta;
    bool expects_cut, improving;

    bool is_principal() const { return beta - alpha > 1; }
  };

  static constexpr int kNoScore = -kMate;
  static constexpr unsigned kTurnsBetweenPauses = 128;

  int static_score(bool in_check = false) {
    return std::clamp(node_.evaluate(in_check), -kMostStatic, kMostStatic);
  }

  // Late move reductions: a turn that comes late in the order is seldom the best.
  static int reduction_for(const TurnFacts& turn, const Window& window, int rank, bool checks) {
    using namespace tuning;
    if (window.depth < 2 || rank < kReducedFromRank) return 0;
    const float lateness =
        rough_log(static_cast<unsigned>(window.depth)) * rough_log(static_cast<unsigned>(rank + 1));
    int parts = kReduction + static_cast<int>(static_cast<float>(kReductionByLateness) * lateness);
    if (window.expects_cut) parts += kReductionIfCutExpected;
    if (!window.improving) parts += kReductionIfNotImproving;
    if (window.is_principal()) parts -= kReliefIfPrincipal;
    if (turn.tactical) parts -= kReliefIfTactical;
    if (checks) parts -= turn.loses_material ? kReliefIfSacrificialCheck : kReliefIfCheck;
    parts -= (std::min(turn.boards, kMostRelievedBoards) - 1) * kReliefByBoard;
    parts -= turn.history * kReliefByHistory / kHistoryPerPly;
    return std::clamp(parts / kPartsOfPly, 0,
                      std::max(0, window.depth - (window.ply == 0 ? kLeastRootDepth : 1)));
  }

  // Late move pruning: after this many quiet turns, a node tries only forcing ones.
  static int quiet_turns_for(const Window& window, int boards) {
    using namespace tuning;
    const int eighths = (8 * kLateMoveCount + kLateMoveCountByDepth * window.depth * window.depth) *
                        (window.is_principal() ? 3 : 1) * (window.improving ? 4 : 3) / 4;
    return eighths * (8 + kLateMoveCountByBoard * (boards - 1)) / 64;
  }

  // The value, for its maker, of the turn just made. `rank` counts the turns searched before it.
  int search_turn(const TurnFacts& turn, const Window& window, int rank) {
    const auto [depth, ply, alpha, beta, expects_cut, improving] = window;
    meter_.count_node();
    if (++turns_searched_ % kTurnsBetweenPauses == 0 && pause_) pause_();
    if constexpr (requires { node_.prefetch(); }) node_.prefetch();
    if (depth > 1) table_.prefetch(node_.key());
    const bool checks = node_.in_check();
    // With many boards nearly every line has a check, so those are not extended.
    const bool extends = checks && ply < tuning::kCheckExtensionReach * root_depth_ && node_.is_simple();
    const int next = depth - (extends ? 0 : 1);
    if (rank == 0)
      return -search(next, ply + 1, -beta, -alpha, checks, !window.is_principal() && !expects_cut);
    const int reduction = reduction_for(turn, window, rank, checks);
    int score = -search(next - reduction, ply + 1, -alpha - 1, -alpha, checks, reduction > 0 || !expects_cut);
    if (score > alpha && reduction >= tuning::kHalvedReduction)
      score = -search(next - reduction / 2, ply + 1, -alpha - 1, -alpha, checks, true);
    if (score > alpha && reduction > 0)
      score = -search(next, ply + 1, -alpha - 1, -alpha, checks, !expects_cut);
    if (score > alpha && score < beta) score = -search(next, ply + 1, -beta, -alpha, checks, false);
    return score;
  }

  // Reverse futility pruning: a lead this large will not vanish in the few plies that are left.
  bool is_far_ahead(int guess, int depth, int beta, bool improving) const {
    using namespace tuning;
    if (depth > kReverseFutilityDepth || std::abs(beta) >= kMostStatic) return false;
    const int margin = node_.is_simple() ? kReverseFutilityMargin : kReverseFutilityMarginIfWide;
    return guess - margin * depth + (improving ? kReverseFutilityImproving : 0) >= beta;
  }

  // Whether the entry answers a search with no window below `beta`.
  static bool settles(const Entry& entry, int depth, int beta) {
    return entry.depth >= depth &&
           (entry.bound & (entry.score >= beta ? Entry::kAtLeast : Entry::kAtMost)) != 0;
  }

  int search(int depth, int ply, int alpha, int beta, bool in_check, bool expects_cut) {
    lines_[ply].size = 0;
    if (node_.is_drawn()) return 0;
    if (depth <= 0 || ply >= kMaxDepth) return quiesce(0, ply, alpha, beta, in_check);
    const bool principal = beta - alpha > 1;
    if (alpha >= kMate - ply - 1) return alpha;

    const std::uint64_t key = node_.key();
    // The table seldom settles a node, and its row is still on its way from memory.
    const int guess = in_check ? kNoScore : static_score();
    Entry entry = table_.find(key, ply);
    if (!principal && settles(entry, depth, beta)) return entry.score;

    guesses_[ply] = guess;
    const bool improving = !in_check && (ply < 3 || guess > guesses_[ply - 2]);
    const bool was_worse = entry.bound == Entry::kAtMost && entry.score < beta;
    if (!principal && !in_check && !was_worse && is_far_ahead(guess, depth, beta, improving)) return guess;
    if (depth >= tuning::kInternalReductionDepth && entry.bound == 0) --depth;

    entry = search_turns({depth, ply, alpha, beta, expects_cut, improving}, key, in_check, entry.hint);
    table_.store(key, entry, ply);
    // A bound on the other side of the static score says nothing of its error.
    if (!in_check && std::abs(entry.score) < tuning::kMostCorrectedScore && settles(entry, 0, guess + 1))
      node_.correct(entry.score - guess, depth);
    return entry.score;
  }

  Entry search_turns(Window window, std::uint64_t key, bool in_check, const Hint& hint) {
    using namespace tuning;
    const int depth = window.depth;
    const int ply = window.ply;
    const bool principal = window.is_principal();
    const bool futile = !in_check && !principal && depth <= kFutilityDepth &&
                        guesses_[ply] + kFutilityMargin + kFutilityMarginPerPly * depth <= window.alpha;
    auto& turns = node_.picker(ply);
    turns.start({depth, principal, in_check, hint});
    int quiet_turns_left = futile ? 0 : quiet_turns_for(window, turns.breadth());
    Entry entry{-kMate + ply, depth, Entry::kAtMost, hint};
    const bool is_shared = claims_ != nullptr && depth >= kSharedDepth;
    SharedTurns shared(turns, {key, depth, ply}, table_, claims_, put_off_[ply]);
    int first_sight = kNoScore;
    for (Appetite appetite = Appetite::kEvery; shared.next(appetite);) {
      const TurnFacts turn = turns.facts();
      guesses_[ply + 1] = kNoScore;
      const auto search_it = [&] { return search_turn(turn, window, shared.rank()); };
      const int score =
          is_shared && appetite != Appetite::kEvery ? shared.value(window.alpha, search_it) : search_it();
      if (!in_check) teach_order(ply, first_sight);
      if (score > window.alpha) {
        window.alpha = score;
        turns.adopt();
        entry.bound = score >= window.beta ? Entry::kAtLeast : Entry::kExact;
        if (principal) extend_line(ply);
      } else if (entry.score < -kDecisive && score > -kDecisive) {
        turns.adopt();
      }
      entry.score = std::max(entry.score, score);
      if (score >= window.beta) {
        turns.reward();
        break;
      }
      // Another thread may have finished this node.
      if (const Entry other = is_shared && !principal ? table_.find(key, ply) : Entry();
          settles(other, depth, window.beta)) {
        turns.finish();
        return other;
      }
      quiet_turns_left -= turn.tactical ? 0 : 1;
      if (entry.score > -kDecisive)
        appetite = quiet_turns_left > 0 ? Appetite::kSensible : Appetite::kForcing;
    }
    // A node that fails low keeps its base too, so that the next search of it meets the same positions.
    if (entry.bound != Entry::kAtMost || turns.breadth() > 1) entry.hint = turns.best_hint();
    if (entry.score < -kProven && !turns.was_complete()) entry.score = short_of_mate(entry.score);
    turns.finish();
    return shared.rank() < 0 && !in_check ? Entry{0, depth, Entry::kExact} : entry;
  }

  // A node tries few quiet turns, so its history also learns how each looks beside the first.
  void teach_order(int ply, int& first_sight) {
    if (guesses_[ply + 1] == kNoScore) return;
    const int sight = -guesses_[ply + 1];
    if (first_sight == kNoScore) {
      first_sight = sight;
    } else {
      node_.picker(ply).nudge(std::clamp(sight - first_sight, -tuning::kMostNudge, tuning::kMostNudge));
    }
  }

  void extend_line(int ply) {
    Variation& line = lines_[ply];
    const Variation& rest = lines_[ply + 1];
    line.size = rest.size + 1;
    if (line.turns.size() < line.size) line.turns.resize(line.size);
    node_.picker(ply).write(line.turns[0]);
    std::copy_n(rest.turns.begin(), rest.size, line.turns.begin() + 1);
  }

  // Quiescence search follows captures and escapes from check. With several boards to play, the network
  // judges both: the one escape that could be tried there misleads more than it tells.
  int quiesce(int extra_plies, int ply, int alpha, int beta, bool in_check) {
    using namespace tuning;
    lines_[ply].size = 0;
    if (extra_plies >= kQuiescencePlies || (in_check && !node_.is_simple())) return static_score(in_check);
    int best = -kMate + ply;
    if (!in_check) {
      best = guesses_[ply] = static_score();
      if (best >= beta || best + kDeltaPruningMargin < alpha || !node_.is_simple()) return best;
    }
    auto& turns = node_.picker(ply);
    in_check ? turns.start({.in_check = true}) : turns.start_captures();
    int searched = 0;
    for (Appetite appetite = Appetite::kEvery; turns.next(appetite);) {
      meter_.count_node();
      const int score = -quiesce(extra_plies + 1, ply + 1, -beta, -std::max(alpha, best), node_.in_check());
      // A mating line ends in the mate.
      if (score > std::max(alpha, best) && beta - alpha > 1) {
        std::abs(score) > kProven ? extend_line(ply) : void(lines_[ply].size = 0);
      }
      best = std::max(best, score);
      if (best > -kDecisive) appetite = Appetite::kSensible;
      if (best >= beta || (best > -kDecisive && ++searched >= kQuiescenceTurns)) break;
    }
    if (best < -kProven && !turns.was_complete()) best = short_of_mate(best);
    turns.finish();
    return best;
  }

  Node& node_;
  TranspositionTable& table_;
  Claims* claims_;
  Meter& meter_;
  std::vector<Variation> lines_;            // the best line from each ply
  std::array<int, kMaxPly + 1> guesses_{};  // the static score at each ply
  std::array<std::vector<PutOffTurn>, kMaxDepth> put_off_;
  std::function<void()> pause_;
  unsigned turns_searched_ = 0;
  int root_depth_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
