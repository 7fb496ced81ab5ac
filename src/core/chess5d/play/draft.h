// A turn that is on the boards, and can be changed one board at a time.
#pragma once

#include "chess/rated_steps.h"
#include "chess5d/turns/turn_space.h"
#include "search/transposition_table.h"

namespace pyboard::PYBOARD_PATH::chess5d {

struct PlannedJump {
  Move move;
  Slot::As<std::int16_t> source, head;  // as in Jump
  bool branches;

  bool uses(Slot axis) const { return source == axis || (!branches && head == axis); }
  bool operator==(const PlannedJump&) const = default;
};

// A turn, board by board. Its hops are played first, then its steps, and then its branches in their order.
struct Plan {
  SmallVector<StepCode, 16> steps;  // for each axis
  SmallVector<PlannedJump, 2> jumps;

  bool has_jump_on(Slot axis) const {
    return std::ranges::any_of(jumps, [axis](const PlannedJump& jump) { return jump.uses(axis); });
  }
  // Takes out whatever plays this board.
  void free(Slot axis) {
    steps[axis] = {};
    jumps.erase_if([axis](const PlannedJump& jump) { return jump.uses(axis); });
  }
  bool operator==(const Plan&) const = default;
};

class Draft {
 public:
  // A playable board. They are numbered as the axes of a TurnSpace.
  struct Head {
    Line line;
    Ply ply;
    bool required;  // by the present, unless a branch moves that
  };

  explicit Draft(Multiverse& multiverse) : multiverse_(multiverse) {}

  // With nothing made.
  void start();
  int axis_count() const { return length(heads_); }
  const Head& head(Slot axis) const { return heads_[axis]; }
  Ply present() const { return present_; }
  // Of the first branch: its timeline, and whether that is active and so could take the present back.
  Line next_line() const { return next_line_; }
  bool may_rewind() const { return may_rewind_; }
  // By the mover, with those of the plan.
  int timelines_made(const Plan& plan) const {
    return timelines_made_ + static_cast<int>(std::ranges::count(plan.jumps, true, &PlannedJump::branches));
  }
  // kNoSlot for a board that was not playable at the start.
  Slot axis_at(Line line, Ply ply) const;

  // Changes only the boards that differ. It checks nothing.
  void make(const Plan& plan);
  // Requires that no jump uses the board.
  PYBOARD_INLINE void set_step(Slot axis, StepCode step) {
    StepCode& made = made_.steps[axis];
    if (made == step) return;
    Timeline& timeline = multiverse_.timeline(heads_[axis].line);
    if (made) timeline.pop();
    if (step) timeline.push(timeline.head().board.after(step.from(), step.to(), step.promotion()));
    made = step;
  }
  void take_back();

  // Between plans, moves in a playable order, and the table's hints. None touches the boards.
  void write(const Plan& plan, Turn& moves) const;
  void read(const Turn& moves, Plan& plan) const;
  Hint hint_of(const Plan& plan) const;
  // Requires that nothing is made. The jumps can be played, but the steps may be anything.
  void read(const Hint& hint, Plan& plan) const;

 private:
  void take_back_jumps();

  Multiverse& multiverse_;
  SmallVector<Head, 8> heads_;
  SmallVector<Slot, 8> axis_by_line_;
  Line lowest_line_{0};
  Plan made_;
  Ply present_{0};
  Line next_line_{0};
  int timelines_made_ = 0;
  Colour mover_ = kWhite;
  bool may_rewind_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
