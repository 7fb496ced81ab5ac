// 5D chess as perft sees it.
#pragma once

#include "base/count.h"
#include "chess5d/notation/wire.h"
#include "chess5d/turns/counter.h"
#include "chess5d/turns/explorer.h"
#include "chess5d/turns/lone_timeline.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Walker : public Explorer {
 public:
  using Explorer::Explorer;

  Count count_turns(Team* team = nullptr) { return counter_.count(multiverse_, mid_turn(), *watch_, team); }

  Count count_two_turns() {
    LoneTimelineReplies replies;
    Count leaves = 0;
    for_each_turn([&](Count /*ways*/) PYBOARD_INLINE_LAMBDA {
      // A game's first turns may start with a threat that no turn has made.
      const bool is_lone = multiverse_.line_count() == 1 && multiverse_.turns_played() >= 2;
      const std::optional<int> quick = is_lone ? replies.count(multiverse_) : std::nullopt;
      leaves = exact_sum(leaves, quick ? static_cast<Count>(*quick) : count_turns());
    });
    return leaves;
  }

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
