// The hops open to one die, on the 5x5 lattice of cells that its chains can touch.
//
// A set of lattice points is 25 bits, five to a row. A set of crossed dice is one word of three such planes:
// the die east of a point, the die north of it, and the die north-east of it, which two diagonals cross.
#pragma once

#include "gype/rules/position.h"

namespace pyboard::PYBOARD_PATH::gype {

using Points = std::uint32_t;
using Crossed = std::uint64_t;

class Lattice {
 public:
  explicit Lattice(const Mover& die) : corner_(cell_at(file_of(die.from()) % 2, rank_of(die.from()) % 2)) {
    start_ = rank_of(die.from()) / 2 * 5 + file_of(die.from()) / 2;
    for (Points seen = 0, fringe = Points{1} << start_; fringe != 0; fringe &= ~seen) {
      const int point = lowest_bit(fringe);
      seen |= Points{1} << point;
      for (const int direction : Bits{die.hops(cell_of(point))}) {
        hoppers_[direction] |= Points{1} << point;
        fringe |= Points{1} << (point + kPointSteps[direction]);
      }
    }
  }

  int start() const { return start_; }
  Cell cell_of(int point) const { return corner_ + 2 * cell_at(point % 5, point / 5); }

  Cells cells_of(Crossed dice) const {
    Cells cells;
    for (const int index : Bits{dice}) {
      const int plane = index >= kDiagonal ? kDiagonal : index >= kNorth ? kNorth : 0;
      cells |= Cells::of(cell_of(index - plane) + (plane == kDiagonal ? kStride + 1
                                                   : plane == kNorth  ? kStride
                                                                      : 1));
    }
    return cells;
  }

  // Calls `visit(landing, die)` for each hop from `points` over a die that is not in `except`.
  template <class Visit>
  PYBOARD_INLINE void for_each_hop(Points points, Crossed except, Visit visit) const {
    each_direction([&](auto direction) PYBOARD_INLINE_LAMBDA {
      for (const int point : Bits{points & hoppers_[direction] & ~beside(except, direction)}) {
        visit(point + kPointSteps[direction], bit(point + kDieOffsets[direction]));
      }
    });
  }

  // Whether every hop can be hopped back. A Tree's diagonal cannot, nor can a hop off the home row.
  bool is_reversible() const {
    bool reversible = true;
    each_direction([&](auto direction) PYBOARD_INLINE_LAMBDA {
      reversible =
          reversible && std::rotl(hoppers_[direction], kPointSteps[direction]) == hoppers_[7 - direction];
    });
    return reversible;
  }

  // The dice that a hop from `points` could cross.
  PYBOARD_INLINE Crossed dice_beside(Points points) const {
    Crossed dice = 0;
    each_direction([&](auto direction) PYBOARD_INLINE_LAMBDA {
      dice |= std::rotl(Crossed{points & hoppers_[direction]}, kDieOffsets[direction]);
    });
    return dice;
  }

  // Everywhere that a die can get to from `points` by crossing only `dice`.
  PYBOARD_INLINE Points spread(Points points, Crossed dice) const {
    std::array<Points, 8> open;
    each_direction([&](auto direction) PYBOARD_INLINE_LAMBDA {
      open[direction] = hoppers_[direction] & beside(dice, direction);
    });
    for (Points before = 0; points != before;) {
      before = points;
      each_direction([&](auto direction) PYBOARD_INLINE_LAMBDA {
        points |= std::rotl(points & open[direction], kPointSteps[direction]);
      });
    }
    return points;
  }

 private:
  static constexpr int kNorth = 24, kDiagonal = 44;  // where those planes begin
  static constexpr std::array<int, 8> kPointSteps = {-6, -5, -4, -1, 1, 4, 5, 6};
  // From a point's bit to the bit of the die in each direction.
  static constexpr std::array<int, 8> kDieOffsets = {kDiagonal - 6, kNorth - 5, kDiagonal - 5, -1, 0,
                                                     kDiagonal - 1, kNorth,     kDiagonal};

  // The points that have one of `dice` in this direction, and others from which no hop starts.
  static Points beside(Crossed dice, int direction) {
    return static_cast<Points>(std::rotr(dice, kDieOffsets[direction]));
  }

  // Unrolled, so that every shift is by a constant.
  template <class Visit>
  PYBOARD_INLINE static void each_direction(Visit visit) {
    [&]<int... kDirection>(std::integer_sequence<int, kDirection...>) PYBOARD_INLINE_LAMBDA {
      (visit(std::integral_constant<int, kDirection>()), ...);
    }(std::make_integer_sequence<int, 8>());
  }

  std::array<Points, 8> hoppers_{};  // by direction
  Cell corner_;
  int start_;
};

// Lattice points by set of crossed dice, in the order in which the sets first came.
class PointsByDice {
 public:
  struct Entry {
    Crossed dice;
    Points points;
  };

  const std::vector<Entry>& entries() const { return entries_; }

  void clear() {
    entries_.clear();
    resize(6);
  }

  PYBOARD_INLINE Points& operator[](Crossed dice) {
    std::size_t slot = slot_of(dice);
    for (; index_[slot] != 0; slot = (slot + 1) & (index_.size() - 1)) {
      if (Entry& entry = entries_[index_[slot] - 1]; entry.dice == dice) return entry.points;
    }
    entries_.push_back({dice, 0});
    index_[slot] = static_cast<std::uint32_t>(entries_.size());
    if (4 * entries_.size() > index_.size()) resize(bits_ + 1);
    return entries_.back().points;
  }

 private:
  std::size_t slot_of(Crossed dice) const { return ((dice ^ dice >> 29) * kGoldenGamma) >> (64 - bits_); }

  void resize(int bits) {
    bits_ = bits;
    index_.assign(bit(bits), 0);
    std::uint32_t number = 0;
    for (const Entry& entry : entries_) {
      std::size_t slot = slot_of(entry.dice);
      while (index_[slot] != 0) slot = (slot + 1) & (index_.size() - 1);
      index_[slot] = ++number;
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> index_;  // one more than an entry's place; 0 for a free slot
  int bits_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::gype
