// The static value of a position: a weighted sum of the terms in weights.h.
#pragma once

#include "gype/race.h"
#include "gype/weights.h"

namespace pyboard::PYBOARD_PATH::gype {

// The part of a seat's standing that one die adds by itself. It ranks moves before they are searched.
class DieWorth {
 public:
  DieWorth() = default;
  DieWorth(const Position& position, Seat seat)
      : race_(&race_table(filled_lanes(position, seat))), seat_(seat) {}

  int operator()(Cell cell, Face face) const {
    int worth = 0;
    add_terms(cell, face, [&](int term, int hundredths) { worth += kWeights[term] * hundredths; });
    return worth / 100;
  }

  // Calls `add(term, hundredths)`.
  template <class Add>
  PYBOARD_INLINE void add_terms(Cell cell, Face face, Add add) const {
    const Cell seen = kAsSouth[seat_][cell];
    add(kRow + rank_of(seen), 100);
    if (rank_of(seen) == 9) return;
    add(kRace, (*race_)[face][seen]);
    if (face != kUnknown) add(kShowing + int{face}, 100);
    for (int each = 0; face == kUnknown && each < kFaceCount; ++each) add(kShowing + each, 100 / kFaceCount);
    const int place = file_of(seen);
    add(kSideLane, place == 1 || place == 8 ? 100 : 0);
    add(kCentreLane, place >= 3 && place <= 6 ? 100 : 0);
  }

 private:
  const RaceTable* race_ = nullptr;
  Seat seat_ = kSouth;
};

// `player`'s standing less the mean of the others'.
int evaluate(const Position& position, int player);

std::vector<double> evaluation_terms(const Position& position);

}  // namespace pyboard::PYBOARD_PATH::gype
