// The network's score of a position, with what one thread remembers to get it cheaply. A board that it has
// seen costs a lookup, and a new one starts from the last of its timeline.
#pragma once

#include "chess5d/evaluation/network.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Evaluator {
 public:
  // Call it before the network or the rules change.
  void forget();

  // For the mover, in centipawns.
  int evaluate(const Network5d& network, Multiverse& multiverse, bool in_check);

 private:
  struct alignas(64) Appraisal {
    Network5d::Summary summary;
    std::array<Outreach, 2> outreach;
    std::uint64_t key;  // of its timeline up to there
  };
  struct alignas(64) Accumulator {
    Network5d::Embedded sum;
    Board board;
  };
  static constexpr int kAccumulatedLines = 16;

  void appraise(const Network5d& network, const Multiverse& multiverse, Line line, Appraisal& appraisal);

  std::array<Appraisal, 4096> appraisals_{};
  std::array<std::array<Accumulator, Orientation::kCount>, kAccumulatedLines> accumulators_{};
};

// What `evaluate` gives the network, for a trainer.
void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs);

}  // namespace pyboard::PYBOARD_PATH::chess5d
