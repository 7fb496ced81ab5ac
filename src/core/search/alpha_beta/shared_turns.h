// One thread's way through the turns of a node that other threads may be searching too.
//
// A turn goes by its picker's `novelty`, the one move in which it differs from the best so far. So a claim or
// a refutation stays good when the move on another board changes.
#pragma once

#include <vector>

#include "base/random.h"
#include "search/alpha_beta/node.h"
#include "search/claims.h"

namespace pyboard::PYBOARD_PATH::search {

struct PutOffTurn {
  int ticket, rank;
};

struct NodePlace {
  std::uint64_t key;
  int depth, ply;
};

template <class Picker>
class SharedTurns {
 public:
  // A thread that works alone has no claims. `put_off` is working memory.
  SharedTurns(Picker& turns, const NodePlace& place, TranspositionTable& table, Claims* claims,
              std::vector<PutOffTurn>& put_off)
      : turns_(turns), place_(place), table_(table), claims_(claims), put_off_(put_off) {
    put_off_.clear();
  }

  // Makes the picker's turns, and then those that were put off.
  PYBOARD_INLINE bool next(Appetite appetite) {
    if (!is_catching_up() && turns_.next(appetite)) {
      ++rank_;
      return true;
    }
    while (caught_up_ < put_off_.size()) {
      const PutOffTurn turn = put_off_[caught_up_++];
      rank_ = turn.rank;
      if (turns_.make_again(turn.ticket)) return true;
    }
    return false;
  }
  bool is_catching_up() const { return caught_up_ > 0; }
  // How many turns the picker had made before this one.
  int rank() const { return rank_; }

  // The value of the turn just made, from the table or else from `search()`, or the worst score for one that
  // is put off. It proves no mate, so a node must first have a turn that is not mated.
  template <class Search>
  int value(int alpha, Search search) {
    const std::uint64_t novelty = turns_.novelty();
    if (novelty == 0) return search();
    const std::uint64_t key = combine(place_.key, novelty);
    const Entry known = table_.find(key, place_.ply);
    if (known.bound == Entry::kAtMost && known.depth >= place_.depth && known.score <= alpha)
      return known.score;
    int score = -kMate;
    const auto work = [&] {
      score = search();
      if (score <= alpha) table_.store(key, {score, place_.depth, Entry::kAtMost}, place_.ply);
    };
    if (claims_ == nullptr || is_catching_up()) {
      work();
    } else if (!claims_->attempt(key, work)) {
      put_off_.push_back({turns_.ticket(), rank_});
    }
    return score;
  }

 private:
  Picker& turns_;
  NodePlace place_;
  TranspositionTable& table_;
  Claims* claims_;
  std::vector<PutOffTurn>& put_off_;
  std::size_t caught_up_ = 0;
  int rank_ = -1;
};

}  // namespace pyboard::PYBOARD_PATH::search
