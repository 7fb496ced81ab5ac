// Every threat across timelines that some turn might leave, as needs on the turn's slots.
//
// They are found on an imagined multiverse in which each slot holds everything that any of its boards could.
// A turn is safe exactly when, for each such threat, one of its slots is empty or fails the need.
#pragma once

#include "base/watch.h"
#include "chess5d/turns/turn_space.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class PossibleThreats {
 public:
  struct SlotNeed {
    Need need;
    int threat;
  };
  struct SlotNeeds {
    std::vector<SlotNeed> needs;
    Bitboard squares = 0;  // a move that touches none of these meets the same needs as the unchanged board
  };

  // Gives up, with false, once it has more than `most_needs`.
  bool find(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch,
            std::int64_t most_needs = INT64_MAX);
  int count() const { return count_; }
  const SlotNeeds& of(Slot slot) const { return slots_[slot]; }

 private:
  // What any branch to one ply could put on its new timeline.
  struct Row {
    Ply ply;
    Sight sight;
    Board hunters;
  };
  struct View;

  void find_rows(const Multiverse& multiverse, const TurnSpace& space);

  std::vector<Sight> axis_sights_;
  std::vector<Row> rows_;
  std::vector<SlotNeeds> slots_;
  int count_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
