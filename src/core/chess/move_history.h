// Which quiet moves have worked, in one thread's searches.
#pragma once

#include "chess/rated_steps.h"

namespace pyboard::PYBOARD_PATH::chess {

class MoveHistory {
 public:
  // Each entry moves toward the limit by a share of its distance from it.
  static constexpr int kLimit = 4096;
  static void nudge(std::int16_t& entry, int bonus) {
    entry = static_cast<std::int16_t>(entry + bonus - entry * std::abs(bonus) / kLimit);
  }
  static int bonus_at(int depth) { return std::min(merit::kBonusPerPly * depth, merit::kMostBonus); }

  // `reply_to` is the landing of the last move on the board. A tactical move needs no history.
  PYBOARD_INLINE int of(Colour us, int reply_to, const RatedStep& step) const {
    const int sum = by_landing_[us][step.landing] + by_squares_[us][step.code.bits % kPairs] +
                    by_reply_[reply_to][step.landing];
    return sum * (step.is(RatedStep::kTactical) ? 0 : 1);
  }

  void prefetch(int reply_to) const {
    constexpr int kInCacheLine = 32;
    for (int landing = 0; landing < kLandings; landing += kInCacheLine)
      prefetch_line(&by_reply_[reply_to][landing]);
  }

  void reward(Colour us, int reply_to, const RatedStep& step, int bonus) {
    if (step.is(RatedStep::kTactical)) return;
    nudge(by_landing_[us][step.landing], bonus);
    nudge(by_squares_[us][step.code.bits % kPairs], bonus);
    nudge(by_reply_[reply_to][step.landing], bonus);
  }

  void forget() {
    by_landing_ = {};
    by_squares_ = {};
    for (auto& row : by_reply_) row = {};
  }

 private:
  static constexpr int kPairs = 64 * 64;
  std::array<std::array<std::int16_t, kLandings>, 2> by_landing_{};
  std::array<std::array<std::int16_t, kPairs>, 2> by_squares_{};
  std::array<std::array<std::int16_t, kLandings>, kLandings> by_reply_{};
};

// Of the move that led from one board to the next, or 0 where no piece of `maker` has arrived.
inline int last_landing(const Board& before, const Board& now, Colour maker) {
  const Bitboard arrived = now[maker] & ~before[maker];
  return arrived == 0 ? 0 : landing_of(now.piece_at(lowest_square(arrived)), lowest_square(arrived));
}

}  // namespace pyboard::PYBOARD_PATH::chess
