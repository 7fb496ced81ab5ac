// Which single moves can be part of a legal turn.
//
// The finder could be asked after each move. But the steps that finish one turn on the other boards usually
// finish the next as well, so they stay on the boards while a move is tried, and the finder sees only the
// moves that clash with them.
#pragma once

#include "chess5d/turns/turn_finder.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Viability {
 public:
  // Calls `questions()`, which may use the members below. Until it ends, the multiverse may have more boards
  // than it had. They are taken back even if the watch stops the work.
  template <class Questions>
  void examine(Multiverse& multiverse, Watch& watch, Questions questions) {
    begin(multiverse, watch);
    try {
      questions();
    } catch (...) {
      take_back();
      throw;
    }
    take_back();
  }

  // Both are about the position at which the examination began.
  bool has_turn(bool mid_turn);
  bool allows(const Move& move);

 private:
  struct Head {
    Ply ply;
    std::optional<Move> filler = {};  // the step that was last played here in a legal turn
    bool filled = false;
  };

  void begin(Multiverse& multiverse, Watch& watch);
  void take_back();
  bool can_end(bool mid_turn);
  // Nothing when other fillers might give another answer.
  std::optional<bool> allows_with_fillers(const Move& move);
  bool needs_a_filler(const Path& threat) const;

  bool has_present_passed() const { return colour_of(multiverse_->present_ply()) != multiverse_->mover(); }
  bool has_head(Line line) const { return line >= lowest_ && line - lowest_ < length(heads_); }
  Head& head(Line line) { return heads_[line - lowest_]; }

  Multiverse* multiverse_ = nullptr;
  Watch* watch_ = nullptr;
  TurnFinder finder_;
  std::vector<Head> heads_;
  Line lowest_{0};
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
