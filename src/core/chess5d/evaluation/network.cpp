#include "chess5d/evaluation/network.h"

#include <memory>

#include "search/chances.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Network5d::Network5d(TensorReader reader)
    : pieces_(reader, kCellKinds * 64, 64),
      board_(reader.take(kBoardTallies + 1, static_cast<int>(pieces_.width())),
             network::kMostTally * network::kTallyUnit, reader),
      summary_(reader, board_.width(), network::kMostActivation),
      head_(reader, kRoles * summary_.width() + kOverviewTallies, kMostPooled) {
  draws_ = reader.take(1, 1).at(0, 0);
  if (draws_ < 0 || draws_ > search::kMostDraws)
    reader.refuse("is a share of draws past one half, or below 0");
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
  board_.reset(memory.tallies);
}

void Network5d::summarise(const BoardTallies& tallies, BoardMemory& last, std::int16_t* summary) const {
  using namespace network;
  Values values;
  scale_tallies(tallies, values.data());
  board_.update(values.data(), last.tallies);
  const std::int32_t* counted = last.tallies.sums.data();
  const std::int16_t* pieces = last.pieces.data();
  for_each_lane(board_.width(), [&](std::size_t lane) PYBOARD_INLINE_LAMBDA {
    values[lane] = activated(counted[lane] + pieces[lane] * (1 << kWeightBits));
  });
  Sums sums;
  summary_.apply(values.data(), sums);
  for_each_lane(summary_.width(),
                [&](std::size_t lane) PYBOARD_INLINE_LAMBDA { summary[lane] = activated(sums[lane]); });
}

int Network5d::score(Pools& pools, const OverviewTallies& overview, network::Dense::Memory& last) const {
  network::scale_tallies(overview, &pools[kRoles * summary_width()]);
  return static_cast<int>(head_.odds(pools.data(), last) * search::kScoreOfUnitOdds >> network::kOddsBits);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
