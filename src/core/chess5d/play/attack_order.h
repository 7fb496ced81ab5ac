// Checks, then captures. It depends on the position alone, so that a listing can be taken up again.
#pragma once

#include "chess/material.h"
#include "chess5d/play/check_squares.h"
#include "chess5d/turns/enumerator.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class AttackOrder final : public MoveOrder {
 public:
  static constexpr int kCheck = 1 << 20;

  // A `calm` order is for moves that should change as little as they can.
  explicit AttackOrder(const Multiverse& multiverse, bool calm = false)
      : multiverse_(multiverse),
        present_(multiverse.present_ply()),
        may_rewind_(multiverse.timelines_made(multiverse.mover()) <=
                    multiverse.timelines_made(!multiverse.mover())),
        calm_(calm) {}

  int skip_score() override { return kCheck / 2; }

  int score(const Move& move) override {
    const Board& source = multiverse_.board_at(move.from);
    const Board& target = multiverse_.board_at(move.to);
    const bool branches = move.is_jump() && !multiverse_.is_head(move.to);
    const bool check = looks_like_check(move, branches);
    if (calm_) {
      const Bitboard from = bit(move.from.square);
      return (check ? -4 : 0) + ((from & source[kPawnStep]) != 0 ? 2 : 0) -
             ((from & source[kRoyal]) != 0 ? 1 : 0);
    }
    const int gain = likely_gain(source, move.from.square, target, move.to.square, move.promotion);
    if (!check) return branches ? -1 : gain;
    // A checker that cannot be taken leaves fewer defences.
    const Colour them = !source.colour_at(move.from.square);
    const bool safe = (target.attackers(move.to.square, target.occupied()) & target[them]) == 0;
    return kCheck + (safe ? kCheck / 4 : 0) + gain;
  }

  bool looks_like_check(const Move& move, bool branches) {
    const Board& source = multiverse_.board_at(move.from);
    const Ply ply = ply_of(move.to.turn, colour_of(present_));
    const bool passes =
        branches ? may_rewind_ && ply <= present_ : ply == present_ && multiverse_.is_active(move.to.line);
    if (!passes) return false;
    if (!known_ || !known_->same_board(move.to) || branches != known_branch_) {
      known_ = move.to;
      known_branch_ = branches;
      const Snapshot& target =
          multiverse_.timeline(move.to.line).existing(ply_of(move.to.turn, multiverse_.mover()));
      squares_ = {multiverse_, target, branches ? multiverse_.next_line() : Line(move.to.line), ply};
      uncoverers_ = uncoverers_of(target.board, target.mover);
    }
    return squares_.is_check(source, move) || (!move.is_jump() && has_bit(uncoverers_, move.from.square));
  }

 private:
  const Multiverse& multiverse_;
  Ply present_;
  bool may_rewind_, calm_;
  // Moves to one board come in runs.
  std::optional<Place> known_;
  bool known_branch_ = false;
  CheckSquares squares_;
  Bitboard uncoverers_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
