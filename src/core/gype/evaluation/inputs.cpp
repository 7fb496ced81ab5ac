#include "gype/evaluation/inputs.h"

#include <utility>

#include <algorithm>
#include <cassert>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr std::array<int, 8> kKnightSteps = {-25, -23, -14, -10, 10, 14, 23, 25};
constexpr std::uint64_t kKnightMask = [] {
  std::uint64_t mask = 0;
  for (const int step : kKnightSteps) mask |= bit(Occupancy::kReach + step);
  return mask;
}();

// A pattern of the cells at `steps`, as a die sees it: by side, by whether it is mirrored, and by pattern.
using PatternViews = std::array<std::array<std::array<std::uint8_t, 256>, 2>, 4>;
constexpr PatternViews views_of(const std::array<int, 8>& steps) {
  constexpr Cell kMiddle = cell_at(4, 4);
  PatternViews views{};
  for (const Side side : {kSouth, kWest, kNorth, kEast}) {
    for (int mirrored = 0; mirrored < 2; ++mirrored) {
      for (int index = 0; index < 8; ++index) {
        const Cell cell = kMiddle + steps[index];
        const int step = kStride * (progress(side, cell) - progress(side, kMiddle)) +
                         (1 - 2 * mirrored) * (lane(side, cell) - lane(side, kMiddle));
        const auto seen = std::ranges::find(steps, step) - steps.begin();
        for (int lower = 0; lower < 1 << index; ++lower)
          views[side][mirrored][lower | 1 << index] =
              static_cast<std::uint8_t>(views[side][mirrored][lower] | 1 << seen);
      }
    }
  }
  return views;
}
constexpr PatternViews kRingViews = views_of(kSteps), kKnightViews = views_of(kKnightSteps);

template <GypeInput kGroup>
PYBOARD_INLINE void pick(SeatInputs& inputs, int a, int b = 0, int c = 0, int d = 0) {
  constexpr std::array<int, 4> kShape = kGypeInputShapes[kGroup];
  assert(std::min({a, b, c, d}) >= 0 && a < kShape[0] && b < kShape[1] && c < kShape[2] && d < kShape[3]);
  inputs.rows[inputs.count++] =
      static_cast<std::uint16_t>(kFirstRows[kGroup] + ((a * kShape[1] + b) * kShape[2] + c) * kShape[3] + d);
}

// What a die could do if it moved now.
struct Prospect {
  int gain = 0;     // by a chain or a Hat's move
  int entries = 0;  // of its six faces or, where its face is known, all or none: those with which it arrives
};

class Prospector {
 public:
  Prospector(const Position& position, const Worths& worths, Side side)
      : position_(position), worths_(worths), side_(side) {}

  PYBOARD_INLINE Prospect of(Cell die) {
    if (position_.face(die) != kUnknown) return with_face(die, position_.face(die));
    Prospect sum;
    for (const Face face : {kFlame, kBook, kSwords, kTree, kHat}) {
      const Prospect each = with_face(die, face);
      sum = {sum.gain + each.gain, sum.entries + each.entries};
    }
    return {sum.gain / kFaceCount, sum.entries / kFaceCount};
  }

 private:
  Prospect with_face(Cell from, Face face) {
    const Mover die(position_.occupied(), side_, from, face, Mover::is_held_back(position_, side_, from));
    const std::int16_t* worth = worths_.by_cell(from, face);
    const Cell start = kAsSouth[side_][from];
    int best = worth[start];
    int furthest = (die.steps() & kSideTables[side_].forward) != 0 ? start + kStride : start;
    const auto land = [&](Cell cell, int roll_gain) {
      const Cell seen = kAsSouth[side_][cell];
      best = std::max(best, worth[seen] + roll_gain);
      furthest = std::max<int>(furthest, seen);
    };
    if (die.is_hat()) {
      die.for_each_hat_target([&](const HatMove& hat, std::uint64_t long_first, std::uint64_t short_first) {
        land(from + hat.target, std::max(roll_gain(from, long_first), roll_gain(from, short_first)));
      });
    } else {
      follow_chains(die, land);
    }
    return {best - worth[start], furthest >= cell_at(0, 9) ? kFaceCount : 0};
  }

  int roll_gain(Cell from, std::uint64_t around) const {
    int gain = 0;
    for (const int index : Bits{around}) gain += worths_.roll_gain(side_, from + index - Occupancy::kReach);
    return gain;
  }

  // Each cell gets the best of its shortest chains, so the order of the directions has no say. Half a cell's
  // number names it among those that one die can reach.
  template <class Land>
  PYBOARD_INLINE void follow_chains(const Mover& die, Land land) {
    const int parity = die.from() % 2;
    std::uint64_t seen = bit(die.from() / 2);
    roll_gains_[die.from() / 2] = 0;
    for (std::uint64_t fringe = seen; fringe != 0; seen |= fringe) {
      for (const int half : Bits{std::exchange(fringe, 0)}) {
        const Cell cell(2 * half + parity);
        for (const int direction : Bits{die.hops(cell)}) {
          const int next = half + kSteps[direction];
          if (has_bit(seen, next)) continue;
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

// Keeps the two greatest.
PYBOARD_INLINE void rank_in(std::array<int, 2>& greatest, int value) {
  greatest = {std::max(greatest[0], value), std::max(greatest[1], std::min(greatest[0], value))};
}

int arrival_pattern(Side side, Cells arrived) {
  int pattern = 0;
  int mirrored = 0;
  for (const Cell cell : arrived) {
    pattern |= 1 << (lane(side, cell) - 1);
    mirrored |= 1 << (8 - lane(side, cell));
  }
  return std::min(pattern, mirrored);
}

}  // namespace

void survey_seat(const Position& position, const Worths& worths, int later, SeatInputs& inputs) {
  constexpr int kDieGainStep = 45, kSeatGainStep = 25;
  const Rules& rules = position.rules();
  const Side side = rules.side(rules.later(position.seat(), later));
  const SideTables& tables = kSideTables[side];
  const Occupancy everyone(position.occupied());
  const Occupancy companions(position.dice(side));
  Prospector prospector(position, worths, side);
  std::array<int, 2> gains{};
  std::array<int, 2> rows_to_go{};
  int entries = 0;
  inputs.count = 0;
  for (const Cell die : position.racers(side)) {
    const Face face = position.face(die);
    const int row = rank_of(kAsSouth[side][die]);
    const int place = file_of(kAsSouth[side][die]);
    const int mirrored = place > 4 ? 1 : 0;
    const int inward = (1 - 2 * mirrored) * (worths.goal(die) - place);
    pick<kDiePlace>(inputs, face + (rules.seats > 2 ? kFaceCount + 1 : 0), row,
                    std::min(place - 1, 8 - place), std::clamp(inward, -3, 3) + 3);

    const Prospect prospect = prospector.of(die);
    pick<kDieGain>(inputs, face, row, std::min(15, (prospect.gain + kDieGainStep - 1) / kDieGainStep));
    rank_in(gains, prospect.gain);
    rank_in(rows_to_go, 9 - row);
    entries = std::max(entries, prospect.entries);

    const std::uint64_t around = everyone.around(die);
    const auto& ring = kRingViews[side][mirrored];
    pick<kDieNeighbours>(inputs, face, ring[Occupancy::taken<1>(around)]);
    pick<kDieCompanions>(inputs, face, ring[Occupancy::taken<1>(companions.around(die))]);
    pick<kDieHops>(inputs, face, ring[Occupancy::hops(around) & tables.exits[0][die].hops]);
    pick<kDieTwoAway>(inputs, face, ring[Occupancy::taken<2>(around)]);
    pick<kDieKnightAway>(inputs, face, kKnightViews[side][mirrored][gather_bits<kKnightMask>(around)]);
  }

  const int turn = rules.seats * (rules.seats - 1) / 2 - 1 + later;
  const Cells arrived = position.dice(side) & tables.destination;
  const int at_home = (position.dice(side) & tables.home).count();
  pick<kSeatTurn>(inputs, turn, rules.seats == 3 && side == kWest ? 0 : 1,
                  rules.chaos && at_home > 0 ? 1 : 0);
  pick<kSeatArrivals>(inputs, arrival_pattern(side, arrived));
  pick<kSeatFinish>(inputs, rules.noblock ? 1 : 0, arrived.count(),
                    ((position.occupied() & tables.destination) - arrived).count());
  pick<kSeatBestGain>(inputs, turn, std::min(31, gains[0] / kSeatGainStep));
  pick<kSeatSecondGain>(inputs, turn, std::min(31, gains[1] / kSeatGainStep));
  pick<kSeatRear>(inputs, 9 - rows_to_go[0], 9 - rows_to_go[1]);
  pick<kSeatHome>(inputs, rules.chaos ? 1 : 0, at_home);
  pick<kSeatEntry>(inputs, turn, std::min(3, position.missing(side)) - 1, entries);
}

void add_network_inputs(const Position& position, NetworkInputs& inputs) {
  const Worths worths(position);
  for (int later = 0; later < position.rules().seats; ++later) {
    SeatInputs seat;
    survey_seat(position, worths, later, seat);
    for (int index = 0; index < SeatInputs::kMost; ++index)
      inputs.rows.push_back(static_cast<std::uint16_t>(index < seat.count ? seat.rows[index] + 1 : 0));
    inputs.roles.push_back(static_cast<std::uint8_t>(later));
  }
  inputs.board_counts.push_back(position.rules().seats);
}

}  // namespace pyboard::PYBOARD_PATH::gype
