// The network's score of a position, with what one thread remembers to get it cheaply. A board that it has
// seen costs a lookup, and a new one starts from the last of its timeline.
#pragma once

#include "chess5d/evaluation/network.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Evaluator {
 public:
  // Call it before the network or the rules change.
  void forget() { is_fresh_ = true; }

  // Of one timeline.
  void prefetch(std::uint64_t key) const {
    prefetch_line(&keys_[key % kAppraisals]);
    prefetch_line(sketches_.data() + key % kAppraisals * summary_width_);
    prefetch_line(sketches_.data() + key % kAppraisals * summary_width_ + summary_width_ / 2);
  }

  // For the mover, in centipawns.
  int evaluate(const Network5d& network, Multiverse& multiverse, bool in_check);

 private:
  struct alignas(64) Accumulator {
    Board board;
    Marks marks;
    Network5d::BoardMemory layers;
  };
  static constexpr int kAccumulatedLines = 16;

  static constexpr std::size_t kAppraisals = 4096, kBorders = 1024;

  PYBOARD_NOINLINE void start_afresh(const Network5d& network);
  // Where the head of `line` has its sketch and its outreaches, until the next call.
  std::size_t look_up(const Network5d& network, Multiverse& multiverse, Line line);
  PYBOARD_NOINLINE void appraise(const Network5d& network, const Multiverse& multiverse, Line line,
                                 std::size_t place);
  PYBOARD_NOINLINE void find_border(const Network5d& network, Multiverse& multiverse, Line line,
                                    Border& border);

  // The keys are those of whole timelines. They lie apart, since most lookups need only one other array.
  std::array<std::uint64_t, kAppraisals> keys_{};
  std::array<Outreaches, kAppraisals> outreaches_{};
  std::array<std::uint64_t, kBorders> border_keys_{};
  std::array<Border, kBorders> borders_{};
  std::array<std::array<Accumulator, Orientation::kCount>, kAccumulatedLines> accumulators_{};
  std::array<network::Dense::Memory, 2> heads_;  // by mover
  AlignedVector<std::int16_t> sketches_;
  std::size_t summary_width_ = 0;
  bool is_fresh_ = true;
};

// What `evaluate` gives the network, for a trainer.
void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs);

}  // namespace pyboard::PYBOARD_PATH::chess5d
