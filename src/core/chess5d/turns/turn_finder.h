// The one way to find a legal turn, or to prove that there is none.
//
// The enumerator nearly always answers within microseconds. But its time has a heavy tail: one wrong early
// choice can cost seconds where another order costs a millisecond. So it gets a short try in each of several
// orders, and what is still open goes to the clause solver.
#pragma once

#include "chess5d/turns/enumerator.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Each question leaves the multiverse as it was, unless the watch stops it.
class TurnFinder {
 public:
  bool has_turn(Multiverse& multiverse, bool mid_turn, Watch& watch) {
    return decide({multiverse, mid_turn, watch, Enumerator::Scope::kShortest, false});
  }
  // Whether some legal turn leaves the present no earlier than it is.
  bool has_forward_turn(Multiverse& multiverse, Watch& watch) {
    return decide({multiverse, true, watch, Enumerator::Scope::kForward, false});
  }

  // The first turn in `order` where that is quick to find, and otherwise any.
  bool find(Multiverse& multiverse, bool mid_turn, Watch& watch, MoveOrder* order = nullptr,
            bool with_jumps = true);
  // What `find` found, in an order in which the moves can be played.
  const Turn& moves() const { return moves_; }

 private:
  struct Question {
    Multiverse& multiverse;
    bool mid_turn;
    Watch& watch;
    Enumerator::Scope scope;
    bool wants_moves;
  };

  bool decide(const Question& question);
  // Nothing when its patience runs out.
  std::optional<bool> attempt(const Question& question, MoveOrder* order, bool with_jumps,
                              std::int64_t patience);
  bool solve_formula(const Question& question);
  bool decide_without_whole_formula(const Question& question, int branches);

  Enumerator turns_;
  Turn moves_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
