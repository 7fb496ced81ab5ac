// What one thread has worked out about single boards. Most boards of a node are also in its neighbours, since
// those differ on one or two timelines. A board's key covers its timeline's past. The cache may forget.
#pragma once

#include "chess/move_history.h"
#include "chess5d/rules/multiverse.h"
#include "search/board_table.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// A rook is worth less than in orthodox chess, and a queen more.
inline constexpr PieceValues kPieceValues = {{0, 100, 120, 330, 350, 350, 260, 170, 780, 1150,
                                              PieceValues::kRoyalValue, PieceValues::kRoyalValue, 310}};

class BoardCache {
 public:
  // A board's steps that are safe within its timeline.
  struct Steps {
    std::uint64_t key = 0;
    std::uint64_t start = 0;  // how many steps were written before these
    Bitboard doomed = 0;
    std::uint64_t family = 0;  // the same for all boards that follow from one board
    RatedStep best;            // the board's default, if this thread has asked for it
    std::uint16_t count = 0, reply_to = 0;
    StepCode killer;  // the last quiet step that was best on a board of the family
  };

  BoardCache() : ring_(kRing + kMostSteps) {}
  void forget();

  void prefetch(std::uint64_t key) const { prefetch_line(&steps_[key % steps_.size()]); }

  // Both results last until the next call of `list`.
  Steps* find(std::uint64_t key) {
    Steps& steps = steps_[key % steps_.size()];
    return steps.key == key && written_ - steps.start < kRing - kMostSteps ? &steps : nullptr;
  }
  // Of the head of `line`, which must be playable.
  Steps& list(Multiverse& multiverse, Line line, const MoveHistory& history, const BoardTable& killers);
  std::span<const RatedStep> of(const Steps& steps) const {
    return {&ring_[steps.start % kRing], steps.count};
  }
  // The step that its merit and its history put first. Requires that there is one.
  RatedStep likeliest(const Steps& steps, Colour us, const MoveHistory& history) const;

 private:
  // No square has more moves than a pawn with every promotion.
  static constexpr std::size_t kMostSteps = std::size_t{64} * 4 * kPieceKinds;
  static constexpr std::size_t kRing = std::size_t{1} << 16;

  std::array<Steps, 4096> steps_{};
  std::vector<RatedStep> ring_;
  std::uint64_t written_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
