#include "gype/play/evaluate.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// Calls `add(term, hundredths)`.
template <class Add>
PYBOARD_INLINE void add_standing(const Position& position, Side side, Add add) {
  const SideTables& tables = kSideTables[side];
  const Occupancy board(position.occupied());
  const DieWorth worth(position, side);
  int rearmost = 9;
  for (const Cell cell : position.dice(side)) {
    const Face face = position.face(cell);
    worth.add_terms(cell, cell, face, add);
    const int row = rank_of(kAsSouth[side][cell]);
    if (row == 9) continue;
    rearmost = std::min(rearmost, row);
    const std::uint64_t around = board.around(cell);
    add(kNeighbour, 100 * count_bits(Occupancy::taken<1>(around)));
    // A die that waits to be rolled is given a Book's one way forward, which most faces share.
    const unsigned forward = tables.forward & tables.directions[face == kUnknown ? kBook : face];
    const unsigned hops = forward & Occupancy::hops(around) & tables.exits[0][cell].hops;
    if (hops == 0) continue;
    add(kForwardHop, 100);
    unsigned onward = 0;
    for (const int direction : Bits{hops}) {
      const Cell landing = cell + 2 * kSteps[direction];
      onward |= forward & Occupancy::hops(board.around(landing)) & tables.exits[0][landing].hops;
    }
    add(kSecondHop, onward != 0 ? 100 : 0);
  }
  add(kRearmost, 100 * rearmost);
  add(kOnMove, side == position.mover() ? 100 : 0);
}

}  // namespace

int evaluate(const Position& position, Seat seat) {
  const Rules& rules = position.rules();
  int ours = 0;
  int others = 0;
  for (Seat each{0}; each < rules.seats; ++each) {
    int standing = 0;
    add_standing(position, rules.side(each),
                 [&](int term, int hundredths) { standing += kWeights[term] * hundredths; });
    (each == seat ? ours : others) += standing;
  }
  return (ours - others / (rules.seats - 1)) / 100;
}

std::vector<double> evaluation_terms(const Position& position) {
  const Rules& rules = position.rules();
  std::vector<double> terms(kTermCount);
  for (Seat each{0}; each < rules.seats; ++each) {
    const double scale = each == position.seat() ? 0.01 : -0.01 / (rules.seats - 1);
    add_standing(position, rules.side(each),
                 [&](int term, int hundredths) { terms[term] += scale * hundredths; });
  }
  return terms;
}

}  // namespace pyboard::PYBOARD_PATH::gype
