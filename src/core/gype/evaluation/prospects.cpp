#include "gype/evaluation/prospects.h"

#include <algorithm>
#include <utility>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// Takes no note of the cells that a prospect rests on.
struct NoGrounds {
  void note_steps(const Mover& /*die*/) {}
  void note_hops(const Mover& /*die*/, Cell /*cell*/) {}
  void note_hat(Cell /*cell*/) {}
};

// By distance and by a set of directions: those cells, as `Occupancy::around` has them.
constexpr auto kWindows = [] {
  std::array<std::array<std::uint64_t, 256>, 2> windows{};
  for (unsigned directions = 0; directions < 256; ++directions) {
    for (const int direction : Bits{directions}) {
      windows[0][directions] |= bit(Occupancy::kReach + kSteps[direction]);
      windows[1][directions] |= bit(Occupancy::kReach + 2 * kSteps[direction]);
    }
  }
  return windows;
}();

class Grounds {
 public:
  void note_steps(const Mover& die) { seen_.add_around(die.from(), kWindows[0][die.directions()]); }

  // A landing matters only behind a neighbour, and a neighbour only while there is no die behind it.
  void note_hops(const Mover& die, Cell cell) {
    const unsigned neighbours = die.directions() & die.neighbours(cell);
    seen_.add_around(
        cell, kWindows[0][(die.directions() & ~neighbours) | die.hops(cell)] | kWindows[1][neighbours]);
  }

  void note_hat(Cell cell) {
    constexpr std::uint64_t kWindow = [] {
      std::uint64_t window = 0;
      for (const HatMove& hat : kHatMoves) {
        for (const int step :
             {hat.target, hat.long_leg_first[0], hat.long_leg_first[1], hat.short_leg_first[1]})
          window |= bit(Occupancy::kReach + step);
      }
      return window;
    }();
    seen_.add_around(cell, kWindow);
  }

  Cells cells() const { return seen_.cells(); }

 private:
  Occupancy seen_{Cells()};
};

class Prospector {
 public:
  Prospector(const Position& position, const Worths& worths, Side side)
      : position_(position), worths_(worths), side_(side) {}

  template <class Notes>
  PYBOARD_INLINE Prospect of(Cell from, Notes& notes) {
    const Face shown = position_.face(from);
    Mover die(position_.occupied(), side_, from, shown, Mover::is_held_back(position_, side_, from));
    if (shown != kUnknown) return with_face(die, shown, notes);
    int gain = 0;
    int entries = 0;
    for (const Face face : {kFlame, kBook, kSwords, kTree, kHat}) {
      die.turn_to(side_, face);
      const Prospect each = with_face(die, face, notes);
      gain += each.gain;
      entries += each.entries;
    }
    return {static_cast<std::int16_t>(gain / kFaceCount), static_cast<std::int16_t>(entries / kFaceCount)};
  }

 private:
  template <class Notes>
  PYBOARD_INLINE Prospect with_face(const Mover& die, Face face, Notes& notes) {
    const Cell from = die.from();
    const std::int16_t* worth = worths_.by_cell(from, face);
    const Cell start = kAsSouth[side_][from];
    int best = worth[start];
    int furthest = start;
    if (start >= cell_at(0, 8)) {
      notes.note_steps(die);
      furthest += (die.steps() & kSideTables[side_].forward) != 0 ? kStride : 0;
    }
    const auto land = [&](Cell cell, int roll_gain) {
      const Cell seen = kAsSouth[side_][cell];
      best = std::max(best, worth[seen] + roll_gain);
      furthest = std::max<int>(furthest, seen);
    };
    if (die.is_hat()) {
      notes.note_hat(from);
      for (const int index : Bits{die.hat_moves()}) {
        const HatMove& hat = kHatMoves[index];
        land(from + hat.target,
             std::max(roll_gain(from, hat.long_leg_first), roll_gain(from, hat.short_leg_first)));
      }
    } else {
      follow_chains(die, notes, land);
    }
    return {static_cast<std::int16_t>(best - worth[start]),
            static_cast<std::int16_t>(furthest >= cell_at(0, 9) ? kFaceCount : 0)};
  }

  PYBOARD_INLINE int roll_gain(Cell from, const std::array<int, 2>& path) const {
    return worths_.roll_gain(side_, from + path[0]) + worths_.roll_gain(side_, from + path[1]);
  }

  // Each cell gets the best of its shortest chains, so the order of the directions has no say. Half a cell's
  // number names it among those that one die can reach.
  template <class Notes, class Land>
  PYBOARD_INLINE void follow_chains(const Mover& die, Notes& notes, Land land) {
    const auto start = static_cast<unsigned>(die.from());
    std::uint64_t seen = bit(static_cast<int>(start / 2));
    std::uint64_t fringe = 0;
    notes.note_hops(die, die.from());
    for (const int direction : Bits{die.hops(die.from())}) {
      const int next = static_cast<int>(start / 2) + kSteps[direction];
      roll_gains_[next] = worths_.roll_gain(side_, die.from() + kSteps[direction]);
      fringe |= bit(next);
      land(die.from() + 2 * kSteps[direction], roll_gains_[next]);
    }
    while (fringe != 0) {
      seen |= fringe;
      for (const int half : Bits{std::exchange(fringe, 0)}) {
        const Cell cell(2 * half + static_cast<int>(start % 2));
        notes.note_hops(die, cell);
        for (const int direction :
             Bits{die.hops(cell) & ~Occupancy::taken<1>(std::rotl(seen, Occupancy::kReach - half))}) {
          const int next = half + kSteps[direction];
          const int gain = roll_gains_[half] + worths_.roll_gain(side_, cell + kSteps[direction]);
          roll_gains_[next] = has_bit(fringe, next) ? std::max(gain, roll_gains_[next]) : gain;
          fringe |= bit(next);
          land(cell + 2 * kSteps[direction], gain);
        }
      }
    }
  }

  const Position& position_;
  const Worths& worths_;
  Side side_;
  std::array<int, kCellCount / 2> roll_gains_;
};

void prospect_dice(const Position& position, const Worths& worths, Cells dice, Prospects& prospects) {
  NoGrounds notes;
  for (Seat seat{0}; seat < position.rules().seats; ++seat) {
    const Side side = position.rules().side(seat);
    Prospector prospector(position, worths, side);
    for (const Cell die : position.racers(side) & dice) prospects[die] = prospector.of(die, notes);
  }
}

}  // namespace

Prospects prospects_of(const Position& position, const Worths& worths) {
  Prospects prospects{};
  prospect_dice(position, worths, position.occupied(), prospects);
  return prospects;
}

ProspectMemory::ProspectMemory(const Position& position, const Worths& worths) : prospects_{} {
  for (Seat seat{0}; seat < position.rules().seats; ++seat) {
    const Side side = position.rules().side(seat);
    Prospector prospector(position, worths, side);
    racers_ |= position.racers(side);
    for (const Cell die : position.racers(side)) {
      Grounds grounds;
      prospects_[die] = prospector.of(die, grounds);
      grounds_[die] = grounds.cells();
    }
  }
}

Prospects ProspectMemory::after(const Position& position, const Worths& worths, Cells changed) const {
  Cells stale = changed;
  const auto stale_among = [&](std::uint64_t dice, int first) {
    std::uint64_t found = 0;
    for (const int index : Bits{dice})
      found |= std::uint64_t{(grounds_[first + index] & changed).any()} << index;
    return found;
  };
  stale |= {stale_among(racers_.low, 0), stale_among(racers_.high, 64)};
  Prospects prospects = prospects_;
  prospect_dice(position, worths, stale, prospects);
  return prospects;
}

}  // namespace pyboard::PYBOARD_PATH::gype
