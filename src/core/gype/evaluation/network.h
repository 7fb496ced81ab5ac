// The weights of the Gype network. docs/network.md has its plan.
#pragma once

#include "gype/evaluation/inputs.h"
#include "network/layers.h"
#include "search/expectimax/shares.h"

namespace pyboard::PYBOARD_PATH::gype {

class GypeNetwork final : public Network {
 public:
  explicit GypeNetwork(TensorReader reader);
  // The built-in one, unless `chosen` is for this game.
  static const GypeNetwork& or_built_in(const Network* chosen);

  // By seat. All require a race that goes on.
  search::Strengths strengths(const Position& position) const;
  search::Strengths strengths(const Position& position, const Worths& worths,
                              const Prospects& prospects) const;
  search::Shares shares(const Position& position) const { return shares_from(strengths(position), position); }
  static search::Shares shares_from(const search::Strengths& strengths, const Position& position) {
    return search::shares_of<network::kOddsBits>(strengths, position.rules().seats);
  }

 private:
  network::Embedding inputs_;
  // For two, three and four seats. Each takes a seat's summary, and the sum of the others'.
  std::vector<network::Head> heads_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
