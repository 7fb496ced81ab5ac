#include "chess5d/play/check_squares.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// The board at `ply` once the attacker has played its boards at `present`, and the defender has passed.
PYBOARD_INLINE const Board* board_to_come(const Multiverse& multiverse, Line line, Ply ply, Ply present) {
  if (!multiverse.has_line(line)) return nullptr;
  const Timeline& timeline = multiverse.timeline(line);
  if (const Snapshot* snapshot = timeline.find(ply)) return &snapshot->board;
  const bool passes = ply == present + 2 && timeline.last_ply() >= present && timeline.last_ply() < ply;
  return passes && multiverse.is_active(line) ? &timeline.head().board : nullptr;
}

PYBOARD_INLINE Bitboard prey_at(const Multiverse& multiverse, Line line, Ply ply, int line_step,
                                int turn_step) {
  const Board* board = board_to_come(multiverse, line + line_step, ply + 2 + 2 * turn_step, ply);
  return board != nullptr ? board->royals(!colour_of(ply)) : 0;
}

}  // namespace

// The rays run backward, from the farthest royal to the board in question.
PYBOARD_INLINE void CheckSquares::add_slides(const Multiverse& multiverse, Line line, Ply ply, int line_step,
                                             int turn_step) {
  std::array<const Board*, 7> boards;
  int count = 0;
  for (; count < length(boards); ++count) {
    boards[count] =
        board_to_come(multiverse, line + (count + 1) * line_step, ply + 2 + 2 * (count + 1) * turn_step, ply);
    if (boards[count] == nullptr) break;
  }
  if (count == 0) return;
  const Colour them = !colour_of(ply);
  Rays rays(0, 0, 0);
  while (count-- > 0) {
    rays = rays & ~boards[count]->occupied();
    rays.add(boards[count]->royals(them));
    rays.advance();
  }
  const int trait = line_step != 0 && turn_step != 0 ? kTwoAxes : kOneAxis;
  const std::array<Bitboard, 3> by_axes = rays.by_axes();
  for (int axes = 0; axes < 3; ++axes) squares(trait + axes) |= by_axes[axes];
  squares(kKingStep) |= boards[0]->royals(them) | neighbours(boards[0]->royals(them));
}

void CheckSquares::add_past(const Multiverse& multiverse, Line line, Ply ply) {
  add_slides(multiverse, line, ply, 0, -1);
  const Bitboard last = prey_at(multiverse, line, ply, 0, -1);
  squares(kKnightLeap) |=
      two_straight_steps(last) | straight_neighbours(prey_at(multiverse, line, ply, 0, -2));
  squares(kBrawnCapture) |= forward(!colour_of(ply), last);
}

void CheckSquares::add_other_timelines(const Multiverse& multiverse, Line line, Ply ply) {
  const Colour us = colour_of(ply);
  for (const int side : {-1, 1}) {
    if (!multiverse.has_line(line + side)) continue;
    for (int turn_step = -1; turn_step <= 1; ++turn_step) add_slides(multiverse, line, ply, side, turn_step);
    const auto prey = [&](int lines, int turns) {
      return prey_at(multiverse, line, ply, lines * side, turns);
    };
    const Bitboard beside = prey(1, 0);
    squares(kKnightLeap) |= two_straight_steps(beside) | prey(1, -2) | prey(1, 2) |
                            straight_neighbours(prey(2, 0)) | prey(2, -1) | prey(2, 1);
    if (side != (us == kWhite ? -1 : 1)) continue;
    squares(kPawnStep) |= prey(1, -1) | prey(1, 1);
    squares(kBrawnCapture) |= sideways(beside) | forward(!us, beside);
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
