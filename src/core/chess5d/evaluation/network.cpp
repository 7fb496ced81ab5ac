#include "chess5d/evaluation/network.h"

#include <memory>

#include "search/chances.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Network5d::Network5d(TensorReader reader) : pieces_(reader), board_(reader), summary_(reader), head_(reader) {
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

Network5d::Summary Network5d::summarise(const Embedded& pieces, const BoardTallies& tallies,
                                        BoardLayer::Memory& last) const {
  network::Values<kBoardTallies> inputs;
  network::scale_tallies(tallies, inputs.data());
  return network::activate(summary_.apply(network::activate(board_.apply(inputs, pieces, last))));
}

int Network5d::score(Pools& pools, const OverviewTallies& overview, Head::Memory& last) const {
  using namespace network;
  scale_tallies(overview, &pools[kPooled]);
  return static_cast<int>(head_.odds(pools, last) * search::kScoreOfUnitOdds >> kOddsBits);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
