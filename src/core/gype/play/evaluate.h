// The static value of a position: a weighted sum of the terms in weights.h.
#pragma once

#include <cstdlib>

#include "gype/play/race.h"
#include "gype/play/weights.h"

namespace pyboard::PYBOARD_PATH::gype {

// The part of a seat's standing that one die adds by itself. It ranks moves before they are searched.
class DieWorth {
 public:
  DieWorth() = default;
  DieWorth(const Position& position, Side side) { look_at(position, side); }

  void look_at(const Position& position, Side side) {
    side_ = side;
    assign_goals(position, side, goals_);
  }

  // Of the die on `from`, if it stood on `cell`.
  int operator()(Cell from, Cell cell, Face face) const {
    int worth = 0;
    add_terms(from, cell, face, [&](int term, int hundredths) { worth += kWeights[term] * hundredths; });
    return worth / 100;
  }

  // Calls `add(term, hundredths)`.
  template <class Add>
  PYBOARD_INLINE void add_terms(Cell from, Cell cell, Face face, Add add) const {
    const Cell seen = kAsSouth[side_][cell];
    add(kRow + rank_of(seen), 100);
    if (rank_of(seen) == 9) {
      // To take another die's goal sends that die on to this one's.
      add(kRaceToGoal, 100 * std::abs(file_of(seen) - goals_[from]));
      return;
    }
    add(kRace, (*races_)[0][face][seen]);
    add(kRaceToGoal, (*races_)[goals_[from]][face][seen]);
    if (face != kUnknown) add(kShowing + int{face}, 100);
    for (int each = 0; face == kUnknown && each < kFaceCount; ++each) add(kShowing + each, 100 / kFaceCount);
    const int place = file_of(seen);
    add(kSideLane, place == 1 || place == 8 ? 100 : 0);
    add(kCentreLane, place >= 3 && place <= 6 ? 100 : 0);
  }

 private:
  const std::array<RaceTable, 9>* races_ = &race_tables();
  Goals goals_;  // for the cells of the side's dice
  Side side_ = kSouth;
};

// `seat`'s standing less the mean of the others'.
int evaluate(const Position& position, Seat seat);

std::vector<double> evaluation_terms(const Position& position);

}  // namespace pyboard::PYBOARD_PATH::gype
