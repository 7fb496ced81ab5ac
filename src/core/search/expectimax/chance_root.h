// The root of a search with dice: its moves, ranked again at each depth.
#pragma once

#include <functional>

#include "search/expectimax/expectimax.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::search {

template <ChanceState State>
class ChanceRoot {
 public:
  struct Ranked {
    typename State::Move move;
    std::int64_t bonus = 0;  // what the game adds to the mover's share
    Shares shares{};
    int depth = 0;  // with its own move
  };

  // The first depth is finished whatever the budget says, since it is only an evaluation of each move.
  ChanceRoot(const State& state, std::vector<Ranked> moves, int lines, const SearchResources& resources,
             Budget& budget)
      : state_(state),
        moves_(std::move(moves)),
        lines_(std::min(lines, length(moves_))),
        resources_(resources),
        budget_(budget),
        claims_(Claims::for_threads(resources.crew.size())) {
    auto& judge = resources.memory<typename State::Judge>(0);
    judge.start(state);
    for (Ranked& each : moves_) {
      each.shares = judge.shares_after(each.move);
      each.depth = 1;
    }
    budget.add_nodes(std::min<std::uint64_t>(moves_.size(), budget.max_nodes()));
    rank(moves_, 1);
  }

  // Best first.
  std::span<const Ranked> lines() const { return std::span(moves_).first(static_cast<std::size_t>(lines_)); }
  // The last that was finished.
  int depth() const { return depth_; }

  // `on_depth` follows each finished depth, on this thread.
  void deepen(const std::function<void()>& on_depth) {
    on_depth();
    const std::vector<Ranked> start = moves_;
    const std::uint64_t spent = budget_.nodes();
    resources_.crew.run(budget_.control(), [&](int thread) {
      Meter meter(budget_, thread == 0 ? spent : 0);
      Expectimax<State> search(resources_.table, claims_.get(),
                               resources_.memory<typename State::Judge>(thread), meter);
      std::vector<Ranked> own = thread == 0 ? std::vector<Ranked>() : start;
      std::vector<Ranked>& moves = thread == 0 ? moves_ : own;
      int depth = 1;
      meter.spend([&] {
        while (depth < budget_.max_depth() && !is_settled(moves) && !budget_.is_spent() &&
               (thread != 0 || budget_.time_for_another_depth())) {
          search_moves(search, moves, ++depth);
          if (thread != 0) continue;
          depth_ = depth;
          meter.report();
          on_depth();
        }
      });
      if (thread != 0) return;
      budget_.finish();
      // An unfinished depth still counts for the moves that it has judged, once those include the favourite.
      if (depth > depth_ && moves_[0].depth == depth) rank(moves_, depth);
    });
  }

 private:
  bool is_proof(const Ranked& ranked) const {
    const std::int32_t share = ranked.shares[state_.seat()];
    return share == 0 || share == kCertain;
  }

  bool is_settled(const std::vector<Ranked>& moves) const {
    return moves[0].shares[state_.seat()] == kCertain ||
           std::ranges::all_of(moves, [&](const Ranked& each) { return is_proof(each); });
  }

  // No bonus outweighs a proved win, or makes up for a proved loss.
  std::int64_t merit(const Ranked& ranked) const {
    constexpr std::int64_t kProof = std::int64_t{1} << 50;
    const std::int32_t share = ranked.shares[state_.seat()];
    return share + ranked.bonus + (share == kCertain ? kProof : share == 0 ? -kProof : 0);
  }

  void rank(std::vector<Ranked>& moves, int depth) const {
    std::ranges::stable_sort(moves, std::greater(), [&](const Ranked& each) {
      return std::pair(each.depth == depth && each.shares[state_.seat()] != 0, merit(each));
    });
  }

  // A reduction is bounded, so every move is searched more deeply as the depth grows.
  void search_moves(Expectimax<State>& search, std::vector<Ranked>& moves, int depth) const {
    const Seat seat = state_.seat();
    const std::int32_t favourite = moves[0].shares[seat];
    const auto search_to = [&](Ranked& ranked, int wanted) {
      if (wanted <= ranked.depth) return;
      if (!is_proof(ranked)) ranked.shares = search.expected(state_.after(ranked.move), wanted - 1);
      ranked.depth = wanted;
    };
    const auto first_look = [&](int place) {
      const int reduction = chance_reduction(favourite, moves[place].shares[seat], place);
      search_to(moves[place],
                depth - (place < lines_ ? 0 : std::max(0, reduction - tuning::kChanceRootLeniency)));
    };
    if (claims_) divide(claims_.get(), state_.key(), length(moves), first_look);
    std::vector<std::int64_t> merits;  // of the best lines so far, falling
    for (int place = 0; place < length(moves); ++place) {
      if (!claims_) first_look(place);
      Ranked& ranked = moves[place];
      if (place >= lines_ && merit(ranked) <= merits[lines_ - 1]) continue;
      search_to(ranked, depth);
      merits.insert(std::ranges::upper_bound(merits, merit(ranked), std::greater()), merit(ranked));
    }
    rank(moves, depth);
  }

  const State& state_;
  std::vector<Ranked> moves_;
  int lines_, depth_ = 1;
  const SearchResources& resources_;
  Budget& budget_;
  std::unique_ptr<Claims> claims_;
};

}  // namespace pyboard::PYBOARD_PATH::search
