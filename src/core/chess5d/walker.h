// 5D chess as perft sees it.
#pragma once

#include "chess5d/notation/wire.h"
#include "chess5d/turns/counter.h"
#include "chess5d/turns/explorer.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Walker : public Explorer {
 public:
  using Explorer::Explorer;

  Count count_turns() { return counter_.count(multiverse_, mid_turn(), *watch_); }
  Count count_named_turns() { return count_turns(); }

  template <class Visit>
  void for_each_turn(Visit visit) {
    explore(nullptr, true, [&] {
      visit(1);
      return true;
    });
  }

  template <class Visit>
  void for_each_named_turn(Visit visit) {
    for_each_turn([&](Count /*ways*/) { visit([&] { return to_text(last_moves()); }, 1); });
  }

 private:
  Counter counter_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
