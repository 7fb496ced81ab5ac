// Turns one move into a whole legal turn, by fitting it into a *base* turn and mending what that breaks.
//
// It gives up on a move that needs more than other boards' steps, so a failure proves nothing where several
// boards are playable.
#pragma once

#include "chess5d/play/draft.h"
#include "chess5d/play/memory.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Timelines, by the low bits of their numbers. Two may share a bit, so it is for choosing what to try.
using LineSet = std::uint64_t;
constexpr LineSet line_set(Line line) { return bit(line & 63); }

// What some threats leave of a board's steps, while the other boards stay as they are.
struct StepLimits {
  Bitboard sources = kEverySquare, targets = kEverySquare, royal_targets = kEverySquare;

  // `board` is the one before the step.
  void add(const Need& need, const Board& board, Colour us);
  PYBOARD_INLINE bool allow(const RatedStep& step) const {
    const Bitboard ends = is_royal(step.piece) ? targets & royal_targets : targets;
    return (has_bit(sources, step.code.from()) && has_bit(ends, step.code.to())) ||
           step.is(RatedStep::kSidestep);
  }
};

class Composer {
 public:
  struct BoardState {
    std::uint64_t key = 0;
    RatedStep filler;  // its step whenever it needs one
    StepLimits limits;
  };

  Composer(Multiverse& multiverse, SearchMemory& memory, BoardTable& defaults)
      : multiverse_(multiverse), memory_(memory), defaults_(defaults), draft_(multiverse) {}

  // Each starts on a new position, with the base's moves taken from its argument as far as they go.
  void start(const Hint& hint);
  void start(const Turn& turn);

  Draft& draft() { return draft_; }
  const Draft& draft() const { return draft_; }
  const Plan& base() const { return base_; }
  // The turn that was last made.
  const Plan& trial() const { return trial_; }
  const BoardState& board(Slot axis) const { return boards_[axis]; }
  // It may take the draft back.
  PYBOARD_INLINE BoardCache::Steps& steps_of(Slot axis) {
    BoardCache::Steps* steps = memory_.boards.find(boards_[axis].key);
    return steps != nullptr ? *steps : list_steps(axis);
  }
  // What the search would play on the board, knowing nothing of the others. It may take the draft back.
  PYBOARD_INLINE const RatedStep& default_of(Slot axis) {
    BoardCache::Steps& steps = steps_of(axis);
    const StepCode agreed{defaults_.find(steps.key).move};
    if (!agreed || agreed != steps.best.code) agree_on_default(steps, agreed);
    return steps.best;
  }

  bool base_is_legal() const { return base_is_legal_; }
  // Some board that must be played has no step.
  bool is_stuck() const { return stuck_; }
  // The boards that have no step, or that take part in a threat to the base.
  LineSet troubled() const { return troubled_; }
  bool rewinds(const PlannedJump& jump) const;
  // Whether the base could do without a move on this board.
  bool is_free(Slot axis) const;

  // Each makes a turn, and says whether that is legal. The jump must be safe within its own timelines.
  bool try_base();
  bool try_step(Slot axis, const RatedStep& step);
  bool try_jump(const PlannedJump& jump);
  // For turns that are known to be legal. The second leaves the boards alone.
  void make(const Turn& turn);
  void note(const Turn& turn) { draft_.read(turn, trial_); }

  // The last turn becomes the base. The second also makes its step the board's default, unless a far
  // deeper search has chosen another.
  void adopt();
  void adopt(Slot axis, const RatedStep& step, int depth);

 private:
  PYBOARD_NOINLINE BoardCache::Steps& list_steps(Slot axis);
  void agree_on_default(BoardCache::Steps& steps, StepCode agreed);
  void look_up_boards();
  bool make_whole(Plan& plan);
  bool mend(Slot key);
  const Lookout& lookout();
  std::optional<Path> find_threat();
  template <class Visit>
  void for_each_new_board(const Path& threat, Visit visit);

  Multiverse& multiverse_;
  SearchMemory& memory_;
  BoardTable& defaults_;
  Draft draft_;
  SmallVector<BoardState, 4> boards_;
  Plan base_, trial_;
  Lookout lookout_;
  int lookout_lines_ = 0;
  LineSet troubled_ = 0, stepless_ = 0;
  bool base_is_legal_ = false, stuck_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
