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
  using Pools = std::array<Summary, kRoles>;

  explicit Network5d(TensorReader reader);
  // The built-in one, unless `chosen` is for this game.
  static const Network5d& or_built_in(const Network* chosen);

  const auto& pieces() const { return pieces_; }
  Summary summarise(const Embedded& pieces, const BoardTallies& tallies) const;
  // For the mover, in centipawns.
  int score(const Pools& pools, const OverviewTallies& overview) const;
  // In thousandths, of the games that are level.
  int draws() const { return draws_; }

 private:
  static constexpr int kPooled = kRoles * kSummaryWidth, kHeadInputs = kPooled + kOverviewTallies;

  network::Embedding<kCellKinds * 64, 64, kBoardWidth> pieces_;
  network::Dense<kBoardTallies, kBoardWidth, network::kMostTally * network::kTallyUnit> board_;
  network::Dense<kBoardWidth, kSummaryWidth, network::kMostActivation> summary_;
  network::Head<kHeadInputs, kHeadWidth, kMostPooled> head_;
  int draws_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
