// Correction history: how far searches have come out from the static score, by where the pawns and royals
// stand. It serves one timeline alone. With more, there is no telling which board the error belongs to.
#pragma once

#include "chess/move_history.h"
#include "chess5d/play/tuning.h"
#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Corrections {
 public:
  // For the mover, in centipawns.
  int of(const Multiverse& multiverse) const {
    return multiverse.line_count() == 1 ? errors_[place_of(multiverse)] * tuning::kCorrectionWeight / 1024
                                        : 0;
  }

  void learn(const Multiverse& multiverse, int error, int depth) {
    constexpr int kMostStep = MoveHistory::kLimit / 4;
    if (multiverse.line_count() > 1) return;
    MoveHistory::nudge(errors_[place_of(multiverse)],
                       std::clamp(error * depth * tuning::kCorrectionRate / 16, -kMostStep, kMostStep));
  }

  void forget() { errors_ = {}; }

 private:
  static constexpr int kBits = 12;

  static std::size_t place_of(const Multiverse& multiverse) {
    const Board& board = multiverse.timeline(multiverse.lowest_line()).head().board;
    return ((board[kPawnStep] | board[kRoyal]) * kGoldenGamma >> (64 - kBits)) * 2 + multiverse.mover();
  }

  std::array<std::int16_t, std::size_t{2} << kBits> errors_{};
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
