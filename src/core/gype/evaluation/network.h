// The weights of the Gype network. docs/network.md has its plan.
#pragma once

#include "gype/evaluation/inputs.h"
#include "network/layers.h"
#include "search/expectimax/shares.h"

namespace pyboard::PYBOARD_PATH::gype {

class GypeNetwork final : public Network {
 public:
  // The sums of the dice that a thread has met lately. A move changes the rows of few dice.
  class DieMemory {
   public:
    void forget() { sums_.clear(); }

   private:
    friend GypeNetwork;
    static constexpr int kBits = 10;
    std::array<SeatInputs::DieRows, 1 << kBits> rows_;
    AlignedVector<std::int16_t> sums_;
  };

  explicit GypeNetwork(TensorReader reader);
  // The built-in one, unless `chosen` is for this game.
  static const GypeNetwork& or_built_in(const Network* chosen);

  // By seat. All require a race that goes on.
  search::Strengths strengths(const Position& position) const;
  search::Strengths strengths(const Position& position, const Worths& worths, const Prospects& prospects,
                              DieMemory* memory) const;
  search::Shares shares(const Position& position) const { return shares_from(strengths(position), position); }
  static search::Shares shares_from(const search::Strengths& strengths, const Position& position) {
    return search::shares_of<network::kOddsBits>(strengths, position.rules().seats);
  }

 private:
  void sum_die(const SeatInputs::DieRows& rows, std::int16_t* sum) const;
  const std::int16_t* remembered_sum(const SeatInputs::DieRows& rows, DieMemory& memory) const;
  void summarise(const SeatInputs& seat, DieMemory* memory, std::int16_t* summary) const;

  network::Embedding inputs_;
  // For two, three and four seats. Each takes a seat's summary, and then the others' in their order of play.
  std::vector<network::Head> heads_;
  // The least that a die adds to each lane. A floor of 0 makes the lane a neuron of each die by itself.
  AlignedVector<std::int16_t> floors_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
