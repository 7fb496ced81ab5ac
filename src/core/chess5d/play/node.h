// 5D chess as the search sees it.
#pragma once

#include "chess/material.h"
#include "chess5d/notation/wire.h"
#include "chess5d/play/evaluate.h"
#include "chess5d/play/mate_node.h"
#include "search/node.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Node : public Explorer {
 public:
  using Turn = std::vector<Move>;
  using ForMates = MateNode;
  using Explorer::Explorer;

  int evaluate() { return chess5d::evaluate(multiverse_); }
  bool in_check() const { return is_in_check(multiverse_); }
  static bool is_drawn() { return false; }
  bool has_turn() { return finder_.has_turn(multiverse_, mid_turn(), *watch_); }
  Turn last_turn() { return last_moves(); }
  static std::string text(const Turn& turn) { return to_text(turn); }

  bool is_simple() const { return has_one_board(); }

  template <class Visit>
  void for_each_turn(const search::Ordering* ordering, Visit visit) {
    Order order(multiverse_, ordering);
    std::array<Digest, kSummarised> digests;
    bool more = true;
    const auto visit_last = [&] { return more = visit(summary(last_moves(), digests)); };
    if (ordering == nullptr) {
      explore(nullptr, true, visit_last);
      return;
    }
    // Most nodes are settled by their first turns, and jumps cost most of the work of finding turns. So a few
    // turns without jumps come first, unless a jump was best last time. A capture that branches wins nothing.
    std::array<std::uint64_t, 2> early{};
    std::size_t pending = 0;
    const bool at_horizon = ordering->best_at_horizon != nullptr;
    if (std::ranges::none_of(ordering->hints, is_jump)) {
      explore(&order, false, [&] {
        if (!visit_last() || ordering->captures_only || at_horizon) return more;
        early[pending++] = key();
        return pending < early.size();
      });
    }
    if (!more || ordering->captures_only || (at_horizon && *ordering->best_at_horizon > -kProven)) return;
    explore(&order, true, [&] {
      if (pending == 0 || std::ranges::find(early, key()) == early.end()) return visit_last();
      --pending;
      return true;
    });
  }

  search::TurnSummary play(const Turn& turn) {
    Explorer::play(turn);
    return summary(turn, played_digests_);
  }

 private:
  static constexpr std::size_t kSummarised = 16;

  // A jump's digest is odd.
  static bool is_jump(Digest digest) { return digest % 2 == 1; }
  static Digest digest(const Move& move) {
    const int boards = move.from.line + 64 * (move.to.line + 64 * (move.from.turn - move.to.turn));
    const Digest mixed = search::digest_of(static_cast<unsigned>(move.from.square + 64 * move.to.square +
                                                                 4096 * static_cast<int>(move.promotion)) +
                                           (static_cast<std::uint64_t>(boards) << 16));
    return static_cast<Digest>(move.is_jump() ? mixed | 1 : std::max(mixed & ~1, 2));
  }

  class Order final : public MoveOrder {
   public:
    Order(const Multiverse& multiverse, const search::Ordering* ordering)
        : multiverse_(multiverse), ordering_(ordering) {
      if (ordering != nullptr && ordering->captures_only) floor = search::Ordering::kGoodCapture;
    }

    int score(const Move& move) override {
      if (move.is_jump()) return jump_score(move);
      // A board's steps come together.
      if (move.from.line != line_) board_ = multiverse_.board_at(move.from);
      line_ = move.from.line;
      const int gain = likely_gain(board_, move.from.square, board_, move.to.square, move.promotion);
      return ordering_->captures_only && gain <= 0 ? 0 : ordering_->score(digest(move), gain, 0);
    }
    int skip_score() override { return search::Ordering::kGoodCapture; }

   private:
    int jump_score(const Move& move) const {
      const int gain = multiverse_.is_head(move.to)
                           ? likely_gain(multiverse_.board_at(move.from), move.from.square,
                                         multiverse_.board_at(move.to), move.to.square, move.promotion)
                           : 0;
      return ordering_->score(digest(move), gain, -search::History::kLimit / 4);
    }

    const Multiverse& multiverse_;
    const search::Ordering* ordering_;
    Board board_;
    Line line_{INT_MAX};
  };

  // Of a turn that has been submitted.
  search::TurnSummary summary(const Turn& turn, std::array<Digest, kSummarised>& digests) const {
    const Colour maker = !multiverse_.mover();
    std::size_t count = 0;
    bool tactical = false;
    for (const Move& move : turn) {
      if (count < kSummarised) digests[count++] = digest(move);
      const Board& target = multiverse_.timeline(move.to.line).find(ply_of(move.to.turn, maker))->board;
      tactical = tactical || move.promotion != Piece::kNone || has_bit(target[!maker], move.to.square);
    }
    return {{digests.data(), count}, tactical};
  }

  std::array<Digest, kSummarised> played_digests_{};
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
