// The weights of the 5D network. docs/network.md has its plan.
#pragma once

#include "chess5d/evaluation/orientation.h"
#include "chess5d/evaluation/overview.h"
#include "game/network.h"
#include "network/layers.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Network5d final : public Network {
 public:
  static constexpr int kBoardWidth = 64, kSummaryWidth = 32, kHeadWidth = 32;
  static constexpr int kMostPooled = 4095;
  using Embedded = network::Values<kBoardWidth>;
  // All that the head learns of one board, or of all those in one role.
  using Summary = network::Values<kSummaryWidth>;
  static constexpr int kPooled = kRoles * kSummaryWidth, kHeadInputs = kPooled + kOverviewTallies;
  // A Summary for each role, and then room for the overview.
  using Pools = network::Values<kHeadInputs>;

  using BoardLayer = network::Dense<kBoardTallies, kBoardWidth, network::kMostTally * network::kTallyUnit>;
  using Head = network::Head<kHeadInputs, kHeadWidth, kMostPooled>;

  explicit Network5d(TensorReader reader);
  // The built-in one, unless `chosen` is for this game.
  static const Network5d& or_built_in(const Network* chosen);

  const auto& pieces() const { return pieces_; }
  Summary summarise(const Embedded& pieces, const BoardTallies& tallies, BoardLayer::Memory& last) const;
  static void pool(const Summary& summary, Role role, Pools& pools) {
    network::add_up_to(kMostPooled, &pools[std::size_t{kSummaryWidth} * role], summary);
  }
  // For the mover, in centipawns.
  int score(Pools& pools, const OverviewTallies& overview, Head::Memory& last) const;
  // In thousandths, of the games that are level.
  int draws() const { return draws_; }

 private:
  network::Embedding<kCellKinds * 64, 64, kBoardWidth> pieces_;
  BoardLayer board_;
  network::Dense<kBoardWidth, kSummaryWidth, network::kMostActivation> summary_;
  Head head_;
  int draws_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
