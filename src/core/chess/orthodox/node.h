// Orthodox chess as the search sees it.
#pragma once

#include "chess/material.h"
#include "chess/orthodox/notation.h"
#include "search/node.h"

namespace pyboard::PYBOARD_PATH::chess {

class OrthodoxMateNode;

class OrthodoxNode {
 public:
  using Turn = Step;
  using ForMates = OrthodoxMateNode;

  // `keys` ends with the root's.
  OrthodoxNode(const Orthodox& root, std::vector<std::uint64_t> keys)
      : positions_{root}, keys_(std::move(keys)) {}

  static void attach(Watch& /*watch*/) {}
  std::uint64_t key() const { return keys_.back(); }
  bool in_check() const { return now().in_check(); }
  bool has_turn() const { return now().count_moves() > 0; }
  std::optional<Step> any_turn(Watch& /*watch*/) const {
    return has_turn() ? std::optional(now().steps()[0]) : std::nullopt;
  }
  static bool is_simple() { return true; }
  Step last_turn() const { return steps_.back(); }
  static std::string text(Step step) { return uci_of(step); }

  // A position that has come twice could come a third time.
  bool is_drawn() const {
    if (now().quiet_plies >= 100) return has_turn() || !in_check();
    const auto earlier = keys_.end() - 1 - std::min(now().quiet_plies, length(keys_) - 1);
    return std::find(earlier, keys_.end() - 1, key()) != keys_.end() - 1 || now().lacks_mating_material();
  }

  int evaluate() const { return standing(now().mover) - standing(!now().mover); }

  template <class Visit>
  void for_each_turn(const search::Ordering* ordering, Visit visit) {
    std::vector<std::pair<int, Step>> ranked;
    for (const Step step : now().steps()) {
      const int gain = likely_gain(now().board, step.from, now().board, step.to, step.promotion);
      if (ordering != nullptr && ordering->captures_only && gain <= 0) continue;
      ranked.emplace_back(ordering != nullptr ? ordering->score(digest(step), gain, 0) : 0, step);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    for (const auto& [score, step] : ranked) {
      const Digest own = digest(step);
      const bool more = visit(search::TurnSummary{{&own, 1}, play(step).tactical});
      undo(step);
      if (!more) return;
    }
  }

  search::TurnSummary play(Step step) {
    const bool tactical = has_bit(now().board[!now().mover], step.to) || step.promotion != Piece::kNone;
    positions_.push_back(now().after(step));
    keys_.push_back(now().key());
    steps_.push_back(step);
    return {{}, tactical};
  }

  void undo(Step /*step*/) {
    positions_.pop_back();
    keys_.pop_back();
    steps_.pop_back();
  }

 protected:
  const Orthodox& now() const { return positions_.back(); }
  const Orthodox& before() const { return positions_.end()[-2]; }
  // Since the last capture or pawn move, and ending with the present position's.
  std::span<const std::uint64_t> repeatable_keys() const {
    return std::span(keys_).last(static_cast<std::size_t>(std::min(now().quiet_plies + 1, length(keys_))));
  }

 private:
  static Digest digest(Step step) {
    return search::digest_of(step.from * 1024U + step.to * 16U + static_cast<unsigned>(step.promotion));
  }

  // Material, mobility and pawns on their way: enough for a sensible game.
  int standing(Colour colour) const {
    const Board& board = now().board;
    int score = 0;
    for (const Square square : Squares{board[colour] & ~board[kRoyal]}) {
      const Piece piece = board.piece_at(square);
      const int rank = colour == kWhite ? rank_of(square) : 7 - rank_of(square);
      score += rough_value(piece) +
               (piece == Piece::kPawn ? rank * rank : 3 * count_bits(piece_attacks(board, square)));
    }
    return score;
  }

  std::vector<Orthodox> positions_;
  std::vector<std::uint64_t> keys_;
  std::vector<Step> steps_;
};

}  // namespace pyboard::PYBOARD_PATH::chess
