#include "gype/evaluation/inputs.h"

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

template <GypeInput kGroup, std::size_t kSize>
PYBOARD_INLINE void pick(std::array<std::uint16_t, kSize>& rows, int a, int b = 0, int c = 0, int d = 0) {
  constexpr std::array<int, 4> kShape = kGypeInputShapes[kGroup];
  assert(std::min({a, b, c, d}) >= 0 && a < kShape[0] && b < kShape[1] && c < kShape[2] && d < kShape[3]);
  std::get<(kGroup < kSeatTurn ? kGroup : kGroup - kSeatTurn)>(rows) = static_cast<std::uint16_t>(
      kFirstGypeRows[kGroup] + ((a * kShape[1] + b) * kShape[2] + c) * kShape[3] + d);
}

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

void survey_seat(const Position& position, const Worths& worths, const Prospects& prospects, int later,
                 SeatInputs& inputs) {
  constexpr int kDieGainStep = 45, kSeatGainStep = 25;
  const Rules& rules = position.rules();
  const Side side = rules.side(rules.later(position.seat(), later));
  const SideTables& tables = kSideTables[side];
  const Occupancy everyone(position.occupied());
  const Occupancy companions(position.dice(side));
  std::array<int, 2> gains{};
  std::array<int, 2> rows_to_go{};
  int entries = 0;
  const int turn = rules.seats * (rules.seats - 1) / 2 - 1 + later;
  const int forward = std::array{kStride, 1, -kStride, -1}[side];
  inputs.count = 0;
  for (const Cell die : position.racers(side)) {
    SeatInputs::DieRows& rows = inputs.dice[inputs.count++];
    const Face face = position.face(die);
    const int row = kStandings[side][die].row;
    const int place = kStandings[side][die].lane;
    const int mirrored = place > 4 ? 1 : 0;
    const int inward = (1 - 2 * mirrored) * (worths.goal(die) - place);
    pick<kDiePlace>(rows, face + (rules.seats > 2 ? kFaceCount + 1 : 0), row, std::min(place - 1, 8 - place),
                    std::clamp(inward, -3, 3) + 3);

    const Prospect prospect = prospects[die];
    pick<kDieGain>(rows, face, row, std::min(15, (prospect.gain + kDieGainStep - 1) / kDieGainStep));
    rank_in(gains, prospect.gain);
    rank_in(rows_to_go, 9 - row);
    entries = std::max<int>(entries, prospect.entries);

    const std::uint64_t around = everyone.around(die);
    const auto& ring = kRingViews[side][mirrored];
    pick<kDieNeighbours>(rows, face, ring[Occupancy::taken<1>(around)]);
    const std::uint64_t own = companions.around(die);
    pick<kDieCompanions>(rows, face, ring[Occupancy::taken<1>(own)]);
    pick<kDieHops>(rows, face, ring[Occupancy::hops(around) & tables.exits[0][die].hops]);
    pick<kDieTwoAway>(rows, face, ring[Occupancy::taken<2>(around)]);
    pick<kDieKnightAway>(rows, face, kKnightViews[side][mirrored][gather_bits<kKnightMask>(around)]);
    pick<kDieOwnTwoAway>(rows, face, ring[Occupancy::taken<2>(own)]);
    pick<kDieOwnKnights>(rows, face, kKnightViews[side][mirrored][gather_bits<kKnightMask>(own)]);
    const std::uint64_t ahead = everyone.around(die + forward * std::min(3, 9 - row));
    pick<kDieAhead>(rows, face, ring[Occupancy::taken<1>(ahead)]);
    pick<kDieFarAhead>(rows, face, ring[Occupancy::taken<2>(ahead)]);
    pick<kDieTurn>(rows, face, turn, row);
  }

  auto& rows = inputs.rows;
  const Cells arrived = position.dice(side) & tables.destination;
  const int at_home = (position.dice(side) & tables.home).count();
  pick<kSeatTurn>(rows, turn, rules.seats == 3 && side == kWest ? 0 : 1, rules.chaos && at_home > 0 ? 1 : 0);
  pick<kSeatArrivals>(rows, arrival_pattern(side, arrived));
  pick<kSeatFinish>(rows, rules.noblock ? 1 : 0, arrived.count(),
                    ((position.occupied() & tables.destination) - arrived).count());
  pick<kSeatBestGain>(rows, turn, std::min(31, gains[0] / kSeatGainStep));
  pick<kSeatSecondGain>(rows, turn, std::min(31, gains[1] / kSeatGainStep));
  pick<kSeatRear>(rows, 9 - rows_to_go[0], 9 - rows_to_go[1]);
  pick<kSeatHome>(rows, rules.chaos ? 1 : 0, at_home);
  pick<kSeatEntry>(rows, turn, std::min(3, position.missing(side)) - 1, entries);
}

void add_network_inputs(const Position& position, NetworkInputs& inputs) {
  const Worths worths(position);
  const Prospects prospects = prospects_of(position, worths);
  for (int later = 0; later < position.rules().seats; ++later) {
    SeatInputs seat;
    survey_seat(position, worths, prospects, later, seat);
    for (const std::uint16_t row : seat.rows) inputs.rows.push_back(row + 1);
    for (int die = 0; die < length(seat.dice); ++die) {
      for (int group = 0; group < kSeatTurn; ++group)
        inputs.rows.push_back(die < seat.count ? seat.dice[die][group] + 1 : 0);
    }
    inputs.roles.push_back(static_cast<std::uint8_t>(later));
  }
  inputs.board_counts.push_back(position.rules().seats);
}

}  // namespace pyboard::PYBOARD_PATH::gype
