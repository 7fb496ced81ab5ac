// Counts the next seat's moves after each of the mover's, while faces are kept. A move changes two cells, and
// only the dice that look at one of those are counted again.
#pragma once

#include "gype/rules/chains.h"

namespace pyboard::PYBOARD_PATH::gype {

class ReplyCounter {
 public:
  ReplyCounter(const Position& position, MoveCounter<1> counter)
      : position_(position),
        counter_(counter),
        side_(position.rules().side(position.rules().later(position.seat(), 1))),
        total_(static_cast<Count>(position.dice(side_).count())) {
    int index = 0;
    for (const Cell cell : position.racers(side_)) {
      const Mover die(position, side_, cell);
      dice_[index] = {cell, Mover::is_held_back(position, side_, cell), counter_.count_die(die)};
      total_ += dice_[index].moves;
      mark_sight(die, static_cast<std::uint8_t>(1U << index++));
    }
  }

  // Requires a move that does not end the game.
  PYBOARD_INLINE Count after(Cell from, Cell to) {
    Count moves = total_;
    if (from == to) return moves;
    const Cells occupied = position_.occupied() ^ Cells::of(from) ^ Cells::of(to);
    for (const int index : Bits{static_cast<unsigned>(watchers(from) | watchers(to))}) {
      const Die& die = dice_[index];
      moves += counter_.count_die(Mover(occupied, side_, die.cell, position_.face(die.cell), die.held_back)) -
               die.moves;
    }
    return moves;
  }

 private:
  struct Die {
    Cell cell;
    bool held_back;
    Count moves;
  };

  std::uint8_t& watchers(Cell cell) { return watchers_[cell + Occupancy::kReach]; }

  void mark_sight(const Mover& die, std::uint8_t flag) {
    if (die.is_hat()) {
      for (const HatMove& hat : kHatMoves) {
        for (const int step :
             {hat.target, hat.long_leg_first[0], hat.long_leg_first[1], hat.short_leg_first[1]})
          watchers(die.from() + step) |= flag;
      }
      return;
    }
    for (const Cell cell : die.chain_ends() | Cells::of(die.from())) {
      const unsigned beside = die.directions();
      // What lies beyond an empty cell matters only once that cell is taken.
      const unsigned beyond = beside & die.neighbours(cell);
      for (int direction = 0; direction < 8; ++direction) {
        watchers(cell + kSteps[direction]) |= static_cast<std::uint8_t>((beside >> direction & 1U) * flag);
        watchers(cell + 2 * kSteps[direction]) |=
            static_cast<std::uint8_t>((beyond >> direction & 1U) * flag);
      }
    }
  }

  const Position& position_;
  MoveCounter<1> counter_;
  Side side_;
  Count total_;  // a table has far too few moves to overflow it
  std::array<Die, 8> dice_;
  std::array<std::uint8_t, kCellCount + 2 * Occupancy::kReach> watchers_{};  // a bit for each of `dice_`
};

}  // namespace pyboard::PYBOARD_PATH::gype
