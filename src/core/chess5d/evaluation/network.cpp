#include "chess5d/evaluation/network.h"

#include <memory>

#include "search/chances.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

constexpr int kMostScaledTally = network::kMostTally * network::kTallyUnit;

int take_draws(TensorReader& reader) {
  const int draws = reader.take(1, 1).at(0, 0);
  if (draws < 0 || draws > search::kMostDraws) reader.refuse("is a share of draws past one half, or below 0");
  return draws;
}

}  // namespace

// A square has one piece, and two marks at most.
Network5d::Network5d(TensorReader reader)
    : pieces_(reader, kPieceRows, 64),
      board_(reader.take(kBoardTallies + 1, static_cast<int>(pieces_.width())), kMostScaledTally, reader),
      summary_(reader, board_.width(), network::kMostActivation),
      head_(reader, kRoles * summary_.width() + kOverviewTallies, kMostPooled),
      draws_(take_draws(reader)),
      marks_(reader.take(kMarkRows, static_cast<int>(pieces_.width())), 2 * 64, reader),
      surroundings_(reader.take(kSurroundingTallies + 1, static_cast<int>(summary_.width())),
                    kMostScaledTally, reader) {
  reader.finish();
}

const Network5d& Network5d::or_built_in(const Network* chosen) {
  if (const auto* own = dynamic_cast<const Network5d*>(chosen)) return *own;
  static const auto built_in =
      std::make_unique<Network5d>(TensorReader(read_network(built_in_chess5d_network())));
  return *built_in;
}

void Network5d::reset(BoardMemory& memory) const {
  memory.pieces.assign(pieces_.width(), 0);
  memory.marks = memory.pieces;
  board_.reset(memory.tallies);
}

void Network5d::count(const BoardTallies& tallies, BoardMemory& last) const {
  network::Values values;
  network::scale_tallies(tallies, values.data());
  board_.update(values.data(), last.tallies);
}

void Network5d::sketch(const BoardMemory& last, std::int16_t* sketch) const {
  using namespace network;
  Values values;
  const std::int32_t* counted = last.tallies.sums.data();
  const std::int16_t* pieces = last.pieces.data();
  const std::int16_t* marks = last.marks.data();
  for_each_lane(board_.width(), [&](std::size_t lane) PYBOARD_INLINE_LAMBDA {
    values[lane] = activated(counted[lane], pieces[lane] + marks[lane]);
  });
  Sums sums;
  summary_.apply(values.data(), sums);
  for_each_lane(summary_.width(),
                [&](std::size_t lane) PYBOARD_INLINE_LAMBDA { sketch[lane] = half_range(sums[lane]); });
}

void Network5d::summarise(const std::int16_t* sketch, const Surroundings& around,
                          std::int16_t* summary) const {
  using namespace network;
  Values values;
  scale_tallies(around, values.data());
  Sums sums;
  surroundings_.apply(values.data(), sums);
  for_each_lane(summary_width(),
                [&](std::size_t lane) PYBOARD_INLINE_LAMBDA { values[lane] = half_range(sums[lane]); });
  fill(summary, summary_width(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
    return activated_shorts(load_shorts(sketch + first) + load_shorts(&values[first]));
  });
}

int Network5d::score(Pools& pools, const OverviewTallies& overview, network::Dense::Memory& last) const {
  network::scale_tallies(overview, &pools[kRoles * summary_width()]);
  return static_cast<int>(head_.odds(pools.data(), last) * search::kScoreOfUnitOdds >> network::kOddsBits);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
