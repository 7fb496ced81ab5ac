// One thread's part in each depth at the root of alpha-beta: which turns it tries, and how.
#pragma once

#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/mate_watch.h"

namespace pyboard::PYBOARD_PATH::search {

// The root picks its turns as no other node does, so its entry in the table stands apart.
constexpr std::uint64_t root_entry_key(std::uint64_t key) { return ~key; }

template <SearchNode Node>
class RootSearch {
 public:
  using Turn = typename Node::Turn;
  using Line = RootLine<Turn>;
  using Standing = typename Standings<Turn>::Copy;

  RootSearch(const Teamwork<Node>& team, typename Node::Memory& memory, Meter& meter, MateWatch<Node>* watch)
      : team_(team),
        node_(team.root),
        watch_(watch),
        search_(node_, team.resources.table, team.claims, meter) {
    node_.attach(meter.watch(), memory, team.resources.boards);
    if (watch != nullptr) search_.share_time_with([this] { watch_->take_turn(now_.lines[0]); });
  }

  const Standing& standing() {
    team_.standings.refresh(now_);
    return now_;
  }

  // Works until this thread or another has finished the next depth.
  void deepen() {
    depth_ = standing().depth + 1;
    if (depth_ > team_.budget.max_depth()) return;
    seen_.clear();
    std::vector<Turn> known;
    if (depth_ > 1) {
      for (const Line& line : now_.lines) known.push_back(line.turns[0]);
    }
    known.insert(known.end(), team_.only.begin(), team_.only.end());
    for (const Turn& turn : known) {
      if (!goes_on()) return;
      node_.play(turn);
      if (is_new()) consider({}, length(seen_) - 1, [&] { return turn; });
      node_.undo(turn);
    }
    if (!goes_on()) return;
    team_.only.empty() ? search_picked_turns() : team_.standings.finish(depth_, true, seen_.size() == 1);
  }

 private:
  bool goes_on() { return standing().depth < depth_; }

  bool is_new() {
    if (std::ranges::find(seen_, node_.key()) != seen_.end()) return false;
    seen_.push_back(node_.key());
    return true;
  }

  bool has_enough_lines() const { return length(now_.found) == team_.standings.wanted(); }

  Appetite appetite() const {
    // A second turn, however poor, shows that the first is not forced.
    if (seen_.size() < 2 || !has_enough_lines() || now_.found[0].score < -kDecisive) return Appetite::kEvery;
    const int width = tuning::kRootTurns + tuning::kRootTurnsByDepth * depth_ * depth_;
    return length(seen_) < width ? Appetite::kSensible : Appetite::kForcing;
  }

  void search_picked_turns() {
    TranspositionTable& table = team_.resources.table;
    const std::uint64_t key = node_.key();
    auto& turns = node_.picker(0);
    const Request request{depth_ + tuning::kRootExtraDepth, true, node_.in_check(), table.find(key, 0).hint};
    std::uint64_t base = now_.found.empty() ? 0 : now_.found[0].key;
    base == 0 ? turns.start(request) : turns.start_from(now_.found[0].turns[0], request);
    SharedTurns shared(turns, {key, depth_, 0}, table, team_.claims, put_off_);
    const auto search = [&] {
      return consider(turns.facts(), shared.rank(), [&] {
        Turn turn;
        turns.write(turn);
        return turn;
      });
    };
    bool is_open = true;
    while (is_open && shared.next(appetite())) {
      if (!shared.is_catching_up() && !is_new()) continue;
      const bool may_skip = has_enough_lines() && now_.found.back().score > -kDecisive;
      may_skip ? shared.value(now_.found.back().score, search) : search();
      is_open = goes_on();
      if (!is_open || std::exchange(base, now_.found[0].key) == now_.found[0].key) continue;
      base == node_.key() ? turns.adopt() : turns.adopt(now_.found[0].turns[0]);
    }
    if (is_open) {
      table.store(root_entry_key(key), {now_.found[0].score, depth_, Entry::kExact, turns.best_hint()}, 0);
      team_.standings.finish(depth_, turns.was_complete(), seen_.size() == 1);
    }
    turns.finish();
  }

  // Searches the turn that is on the boards. Returns its value, or a bound if it is not among the best.
  template <class Written>
  int consider(const TurnFacts& facts, int rank, Written written) {
    if (now_.has_found(node_.key())) return kMate;
    int score = 0;
    int ceiling = kMate;
    if (has_enough_lines()) {
      const int alpha = now_.found.back().score;
      ceiling = search_.ceiling_over(alpha, depth_);
      score = search_.search_root_turn(facts, depth_, alpha, ceiling, rank);
      if (score <= alpha) return score;
    } else {
      const int guess = now_.lines[std::min(now_.found.size(), now_.lines.size() - 1)].score;
      score = search_.search_root_turn_near(guess, depth_);
    }
    Line line{{written()}, std::min(score, kMostStatic), node_.key()};
    if (watch_ == nullptr || std::abs(score) > kProven || !watch_->finds_mate_after(line)) {
      if (score >= ceiling) {
        team_.standings.back(depth_, line);
        score = search_.search_root_turn_near(score, depth_);
      }
      line.score = score;
      line.turns.insert(line.turns.end(), search_.continuation().begin(), search_.continuation().end());
    }
    team_.standings.add(depth_, line);
    return line.score;
  }

  const Teamwork<Node>& team_;
  Node node_;
  MateWatch<Node>* watch_;
  AlphaBeta<Node> search_;
  Standing now_;
  int depth_ = 0;
  std::vector<std::uint64_t> seen_;  // the keys after the turns of this depth
  std::vector<PutOffTurn> put_off_;
};

}  // namespace pyboard::PYBOARD_PATH::search
