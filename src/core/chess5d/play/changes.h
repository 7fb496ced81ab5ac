// The single moves that a node may fit into its base turn, in the order in which it tries them.
#pragma once

#include "chess5d/play/check_squares.h"
#include "chess5d/play/composer.h"
#include "chess5d/play/tuning.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct Change {
  RatedStep step;  // a jump has no code, nor has leaving a board alone
  Slot::As<std::int16_t> axis;
  std::int16_t jump;  // its place among the jumps, or -1
  int history;
};

class Changes {
 public:
  // Which moves to list.
  struct Filter {
    bool forcing_only = false;
    bool sound_only = false;                        // none that loses material, unless it checks
    bool no_sacrifices = false, no_checks = false;  // of the checks that capture nothing
    bool finds_checks = true;                       // beyond those of a step within its timeline
    int merit = 0;                                  // added to that of each
  };

  Changes(const Multiverse& multiverse, SearchMemory& memory, Composer& composer)
      : multiverse_(multiverse), memory_(memory), composer_(composer) {}

  void clear();
  void add_steps(Slot axis, const Filter& filter);
  void add_winning_captures(Slot axis);
  void add_skip(Slot axis);
  // Each takes only the pieces on `sources` to the squares in `targets`.
  void add_hops(Slot source, Slot head, const Filter& filter, Bitboard sources = kEverySquare,
                Bitboard targets = kEverySquare);
  // With `rewinds_only`, those that take the present back.
  void add_branches(Slot source, const Filter& filter, Bitboard sources = kEverySquare,
                    bool rewinds_only = false);

  // The best that is left and scores at least `floor`, or -1.
  int take(int floor = INT_MIN / kMost + 1);
  // Drops those that have none of these flags.
  void keep_only(unsigned flags);
  bool is_full() const { return length(changes_) == kMost; }

  const Change& operator[](int index) const { return changes_[index]; }
  const PlannedJump& jump(const Change& change) const { return jumps_[change.jump]; }
  void reward(const Change& change, int bonus);

 private:
  static constexpr int kMost = 1 << 14;
  static constexpr int kTaken = INT_MIN;

  static bool passes(const RatedStep& step, const Filter& filter);
  // Those that cross timelines.
  const CheckSquares& checks_from_branch(Ply ply);
  Bitboard landings_on(const Snapshot& target, Bitboard prizes, const CheckSquares* checks,
                       const Filter& filter) const;
  void add(const Change& change, int score);
  void add_jump(PlannedJump jump, const Board& source, const Board& target, const CheckSquares* checks,
                const Filter& filter);

  const Multiverse& multiverse_;
  SearchMemory& memory_;
  Composer& composer_;
  SmallVector<Change, 1> changes_;
  SmallVector<int, 1> queue_;  // for each change, its score and then its place
  SmallVector<PlannedJump, 1> jumps_;
  std::vector<std::optional<CheckSquares>> hop_checks_;  // for each axis
  std::vector<std::pair<Ply, CheckSquares>> branch_checks_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
