// Counting a position's distinct moves. A chain is the same move as any other with its last cell and its set
// of crossed dice.
#pragma once

#include "base/count.h"
#include "base/watch.h"
#include "gype/rules/lattice.h"

namespace pyboard::PYBOARD_PATH::gype {

// Finds each set of dice that a chain can cross, with every cell where it can then end.
class ChainSets {
 public:
  // Calls `visit(dice, ends)`.
  template <class Visit>
  void for_each(const Lattice& lattice, Watch& watch, Visit visit) {
    if (lattice.is_reversible()) {
      grow(lattice, 0, Points{1} << lattice.start(), 0, watch, visit);
    } else {
      by_size(lattice, watch, visit);
    }
  }

 private:
  // Where a chain can always go back, it can end anywhere that it has been, so a set of dice fixes its ends.
  // Each die at the edge is then either taken or barred for good, which reaches each set once, with no table.
  template <class Visit>
  static void grow(const Lattice& lattice, Crossed dice, Points ends, Crossed barred, Watch& watch,
                   Visit& visit) {
    watch.tick();
    for (const int die : Bits{lattice.dice_beside(ends) & ~barred}) {
      barred |= bit(die);
      const Points wider = lattice.spread(ends, dice | bit(die));
      visit(dice | bit(die), wider);
      grow(lattice, dice | bit(die), wider, barred, watch, visit);
    }
  }

  // Sets come by size, so all ways into one are known before it is used, and only two sizes are in memory.
  template <class Visit>
  void by_size(const Lattice& lattice, Watch& watch, Visit& visit) {
    const auto extend = [&](Crossed dice, Points points) {
      lattice.for_each_hop(points, dice,
                           [&](int landing, Crossed die) { larger_[dice | die] |= Points{1} << landing; });
    };
    larger_.clear();
    extend(0, Points{1} << lattice.start());
    while (!larger_.entries().empty()) {
      std::swap(current_, larger_);
      larger_.clear();
      for (const auto [dice, landings] : current_.entries()) {
        watch.tick();
        const Points ends = lattice.spread(landings, dice);
        visit(dice, ends);
        extend(dice, ends);
      }
    }
  }

  PointsByDice current_, larger_;
};

// Counts moves, each weighted by kOutcomes for every die that it rolls.
template <Count kOutcomes>
class MoveCounter {
 public:
  MoveCounter(ChainSets& sets, Watch& watch) : sets_(sets), watch_(watch) {}

  PYBOARD_INLINE Count count(const Position& position) {
    if (position.winner() >= 0) return 0;
    const Cells dice = position.dice(position.mover());
    Count moves = kOutcomes * static_cast<Count>(dice.count());
    const Cells free = dice - kSideTables[position.mover()].destination;
    for (const int index : Bits{free.low}) moves = exact_sum(moves, count_die(Mover(position, Cell(index))));
    for (const int index : Bits{free.high})
      moves = exact_sum(moves, count_die(Mover(position, Cell(64 + index))));
    return moves;
  }

  // All but its roll in place.
  PYBOARD_INLINE Count count_die(const Mover& die) {
    auto moves = static_cast<Count>(count_bits(die.steps()));
    if (die.is_hat()) {
      die.for_each_hat_target(
          [&](const HatMove& /*hat*/, std::uint64_t long_first, std::uint64_t short_first) {
            moves += outcomes(count_bits(long_first)) +
                     (long_first != short_first ? outcomes(count_bits(short_first)) : 0);
          });
    }
    const unsigned hops = die.hops(die.from());
    if (hops == 0) return moves;
    landed_ = bit(die.from() / 2);
    diagonal_dice_ = 0;
    tangled_ = false;
    const Walks walks = walk_tree(die, die.from(), hops);
    return exact_sum(moves, tangled_ ? count_tangle(die) : walks.all - 1);
  }

  static Count outcomes(int dice) {
    Count product = 1;
    for (int die = 0; kOutcomes > 1 && die < dice; ++die) product = exact_product(product, kOutcomes);
    return product;
  }

 private:
  // Of the walks from one cell into the part of a tree that lies beyond it, told apart by the dice they
  // cross:
  struct Walks {
    Count closed = 1;  // those that come back, the empty one too
    Count all = 1;     // those that end anywhere, each end counted
  };

  // Most dice face a tree of hops, where the count follows from the branches' counts. Two cells of one
  // lattice are never neighbours, so half a cell's number names it.
  Walks walk_tree(const Mover& die, Cell cell, unsigned hops) {
    Walks walks;
    for (const int direction : Bits{hops}) {
      const Cell landing = cell + 2 * kSteps[direction];
      const std::uint64_t diagonal_die =
          ((kDiagonalDirections >> direction) & 1U) * bit((cell + kSteps[direction]) / 2);
      tangled_ = tangled_ || has_bit(landed_, landing / 2) || (diagonal_dice_ & diagonal_die) != 0;
      if (tangled_) break;
      landed_ |= bit(landing / 2);
      diagonal_dice_ |= diagonal_die;
      const unsigned back = 0x80U >> direction;
      const unsigned exits = die.hops(landing);
      const Walks beyond = (exits & ~back) == 0 ? Walks() : walk_tree(die, landing, exits & ~back);
      const Count round_trips = (exits & back) != 0 ? 1 + product(kOutcomes, beyond.closed) : 1;
      walks.all =
          exact_sum(product(walks.all, round_trips), product(walks.closed, product(kOutcomes, beyond.all)));
      walks.closed = product(walks.closed, round_trips);
    }
    return walks;
  }

  // Without weights, a tree of 24 dice stays far below 64 bits.
  static Count product(Count a, Count b) { return kOutcomes == 1 ? a * b : exact_product(a, b); }

  PYBOARD_NOINLINE Count count_tangle(const Mover& die) {
    Count moves = 0;
    sets_.for_each(Lattice(die), watch_, [&](Crossed dice, Points ends) {
      moves = exact_sum(moves, product(static_cast<Count>(count_bits(ends)), outcomes(count_bits(dice))));
    });
    return moves;
  }

  ChainSets& sets_;
  Watch& watch_;
  std::uint64_t landed_ = 0, diagonal_dice_ = 0;
  bool tangled_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::gype
