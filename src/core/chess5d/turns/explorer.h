#pragma once

#include <memory>

#include "chess5d/turns/turn_finder.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Makes turns within turns, with working memory for each level.
class Explorer {
 public:
  Explorer(Multiverse multiverse, bool mid_turn)
      : multiverse_(std::move(multiverse)), unfinished_turn_(mid_turn ? multiverse_.turns_played() : -1) {}
  Explorer(const Explorer& other)
      : multiverse_(other.multiverse_), unfinished_turn_(other.unfinished_turn_) {}
  Explorer& operator=(const Explorer&) = delete;

  void attach(Watch& watch) { watch_ = &watch; }
  std::uint64_t key() { return multiverse_.key(); }

  void play(const Turn& turn) {
    for (const Move& move : turn) play_move(move);
    multiverse_.submit_unchecked();
  }
  void undo(const Turn& turn) {
    multiverse_.undo_submit();
    for (auto move = turn.rbegin(); move != turn.rend(); ++move) undo_move(*move);
  }

  // Nothing when there is no legal turn.
  std::optional<Turn> any_turn(Watch& watch) {
    return finder_.find(multiverse_, mid_turn(), watch) ? std::optional(finder_.moves()) : std::nullopt;
  }

  bool has_one_board() const {
    int playable = 0;
    for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line)
      playable += multiverse_.is_playable(line) ? 1 : 0;
    return playable == 1;
  }

 protected:
  void play_move(const Move& move) { branched_.push_back(multiverse_.play_unchecked(move)); }
  void undo_move(const Move& move) {
    multiverse_.undo(move, branched_.back());
    branched_.pop_back();
  }

  bool starts_mid_turn() const { return unfinished_turn_ >= 0; }
  bool mid_turn() const { return multiverse_.turns_played() == unfinished_turn_; }

  Enumerator& free_enumerator() {
    if (level_ == enumerators_.size()) enumerators_.push_back(std::make_unique<Enumerator>());
    return *enumerators_[level_];
  }
  // Within `visit`.
  const Turn& last_moves() { return enumerators_[level_ - 1]->moves(); }

  // Makes and submits each turn for as long as `visit()` returns true.
  template <class Visit>
  PYBOARD_INLINE void explore(MoveOrder* order, bool with_jumps, Visit visit) {
    Enumerator& turns = free_enumerator();
    turns.start(multiverse_, mid_turn(), *watch_, order, with_jumps);
    ++level_;
    for (bool more = true; more && turns.next();) {
      multiverse_.submit_unchecked();
      more = visit();
      multiverse_.undo_submit();
    }
    turns.abandon();
    --level_;
  }

  Multiverse multiverse_;
  TurnFinder finder_;
  Watch* watch_ = nullptr;

 private:
  int unfinished_turn_;
  std::vector<bool> branched_;
  std::vector<std::unique_ptr<Enumerator>> enumerators_;
  std::size_t level_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
