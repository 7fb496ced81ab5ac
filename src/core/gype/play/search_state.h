// Table Gype as the search sees it.
#pragma once

#include "gype/play/candidates.h"

namespace pyboard::PYBOARD_PATH::gype {

class SearchState {
 public:
  using Move = Candidate;
  static constexpr int kOutcomes = kFaceCount;

  explicit SearchState(const Position& position) : position_(position) {}

  Seat seat() const { return position_.seat(); }
  int seats() const { return position_.rules().seats; }
  Seat winner() const { return position_.winner(); }
  int evaluate(Seat seat) const { return gype::evaluate(position_, seat); }
  void find_moves(std::vector<Candidate>& moves) const { CandidateFinder(position_).find(moves); }
  static bool rolls(const Candidate& candidate) { return candidate.move.rolled.any(); }

  SearchState after(const Candidate& candidate) const {
    SearchState child = *this;
    child.position_.play_unchecked(candidate.move);
    return child;
  }

  // Over the six outcomes each die shows each face once. So one die is exact, and for several the mean is
  // exact in every term that looks at one die at a time.
  void settle(const Candidate& candidate, int outcome) {
    int die = 0;
    for (const Cell cell : candidate.move.rolled) {
      position_.set_face(cell, static_cast<Face>((outcome * (die % 2 == 0 ? 1 : 5) + 2 * die) % kFaceCount));
      ++die;
    }
  }

  int swing(const Candidate& candidate, int depth) const {
    for (Seat each{0}; each < seats(); ++each) {
      const Side side = position_.rules().side(each);
      const Cells destination = kSideTables[side].destination;
      const Cells missing = position_.rules().noblock && (position_.dice(side) & destination).any()
                                ? destination - position_.occupied()
                                : destination;
      // A seat that could win within the search leaves no bound to rely on.
      if (std::min(missing.count(), (position_.dice(side) - destination).count()) <= depth / seats() + 1)
        return 1 << 16;
    }
    return 250 + 100 * candidate.move.rolled.count();
  }

 private:
  Position position_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
