#include "chess5d/play/check_squares.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// The boards as they will be once the attacker has played those at `present`, and the defender has passed.
// Each is named by how far it lies from the attacker's next board on `line`.
class Future {
 public:
  Future(const Multiverse& multiverse, Line line, Ply present)
      : multiverse_(multiverse), line_(line), present_(present), prey_(!colour_of(present)) {}

  PYBOARD_INLINE const Board& board(int lines, int turns) const {
    const Timeline& timeline = multiverse_.timeline(line_ + lines);
    const bool passes = turns == 0 && static_cast<unsigned>(timeline.last_ply() - present_) < 2 &&
                        multiverse_.is_active(line_ + lines);
    return timeline.at(passes ? timeline.last_ply() : present_ + 2 + 2 * turns).board;
  }
  PYBOARD_INLINE Bitboard prey(int lines, int turns) const { return board(lines, turns).royals(prey_); }

  // The rays run backward, from the farthest royal to the board in question.
  PYBOARD_INLINE Rays rays_from(int line_step, int turn_step) const {
    std::array<const Board*, 7> boards;
    int count = 0;
    for (; count < length(boards); ++count) {
      boards[count] = &board((count + 1) * line_step, (count + 1) * turn_step);
      if (boards[count] == &kMissingSnapshot.board) break;
    }
    Rays rays(0, 0, 0);
    while (count-- > 0) {
      rays = rays & ~boards[count]->occupied();
      rays.add(boards[count]->royals(prey_));
      rays.advance();
    }
    return rays;
  }

 private:
  const Multiverse& multiverse_;
  Line line_;
  Ply present_;
  Colour prey_;
};

}  // namespace

PYBOARD_INLINE void CheckSquares::add_rays(const Rays& rays, int first_trait) {
  const std::array<Bitboard, 3> by_axes = rays.by_axes();
  for (int axes = 0; axes < 3; ++axes) squares(first_trait + axes) |= by_axes[axes];
}

void CheckSquares::add_past(const Multiverse& multiverse, Line line, Ply ply) {
  const Future future(multiverse, line, ply);
  add_rays(future.rays_from(0, -1), kOneAxis);
  const Bitboard last = future.prey(0, -1);
  squares(kKingStep) |= last | neighbours(last);
  squares(kKnightLeap) |= two_straight_steps(last) | straight_neighbours(future.prey(0, -2));
  squares(kBrawnCapture) |= forward(!colour_of(ply), last);
}

void CheckSquares::add_other_timelines(const Multiverse& multiverse, Line line, Ply ply) {
  const Colour us = colour_of(ply);
  const Future future(multiverse, line, ply);
  Rays level(0, 0, 0);
  Rays slanted(0, 0, 0);
  Bitboard near = 0, beside = 0, two_away = 0, in_place = 0;
  for (const int side : {-1, 1}) {
    if (!multiverse.has_line(line + side)) continue;
    level = level | future.rays_from(side, 0);
    slanted = slanted | future.rays_from(side, -1) | future.rays_from(side, 1);
    const Bitboard abreast = future.prey(side, 0);
    const Bitboard aslant = future.prey(side, -1) | future.prey(side, 1);
    near |= abreast | aslant;
    beside |= abreast;
    two_away |= future.prey(2 * side, 0);
    in_place |=
        future.prey(side, -2) | future.prey(side, 2) | future.prey(2 * side, -1) | future.prey(2 * side, 1);
    if (side != (us == kWhite ? -1 : 1)) continue;
    squares(kPawnStep) |= aslant;
    squares(kBrawnCapture) |= sideways(abreast) | forward(!us, abreast);
  }
  add_rays(level, kOneAxis);
  add_rays(slanted, kTwoAxes);
  squares(kKingStep) |= near | neighbours(near);
  squares(kKnightLeap) |= two_straight_steps(beside) | straight_neighbours(two_away) | in_place;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
