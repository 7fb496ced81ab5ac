// The network's score of a position, with what one thread remembers to get it cheaply. A board that it has
// seen costs a lookup, and a new one starts from the last of its timeline.
#pragma once

#include "chess5d/evaluation/network.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Evaluator {
 public:
  // Call it before the network or the rules change.
  void forget() { is_fresh_ = true; }

  // For the mover, in centipawns.
  int evaluate(const Network5d& network, Multiverse& multiverse, bool in_check);

 private:
  struct alignas(64) Accumulator {
    Board board;
    Marks marks;
    Network5d::BoardMemory layers;
  };
  struct Score {
    std::uint64_t key = 0;
    int score = 0;
  };
  static constexpr int kAccumulatedLines = 16;

  // They are small, since a lookup that misses the processor's cache costs nearly as much as the work.
  static constexpr std::size_t kAppraisals = 2048, kBorders = 1024, kSummaries = 1024, kScores = 4096;

  PYBOARD_NOINLINE void start_afresh(const Network5d& network);
  // Where the head of `line` has its sketch and its outreaches, until the next call.
  std::size_t look_up(const Network5d& network, Multiverse& multiverse, Line line);
  PYBOARD_NOINLINE void appraise(const Network5d& network, const Multiverse& multiverse, Line line,
                                 std::size_t place);
  const Border& border_above(const Network5d& network, Multiverse& multiverse, Line line);
  PYBOARD_NOINLINE void find_border(const Network5d& network, Multiverse& multiverse, Line line,
                                    Border& border);
  PYBOARD_NOINLINE void summarise(const Network5d& network, Multiverse& multiverse, Line line,
                                  const Placing& placing, std::int16_t* summary);
  int score_afresh(const Network5d& network, Multiverse& multiverse, bool in_check);

  // The keys are those of whole timelines. They lie apart, since most lookups need only one other array.
  std::array<std::uint64_t, kAppraisals> keys_{};
  std::array<Outreaches, kAppraisals> outreaches_{};
  std::array<std::uint64_t, kBorders> border_keys_{};
  std::array<Border, kBorders> borders_{};
  std::array<std::array<Accumulator, Orientation::kCount>, kAccumulatedLines> accumulators_{};
  std::array<network::Dense::Memory, 2> heads_;  // by mover
  // Four boards in five meet the same surroundings again, and one position in five comes again.
  std::array<std::uint64_t, kSummaries> summary_keys_{};
  std::array<Score, kScores> scores_{};
  AlignedVector<std::int16_t> sketches_, summaries_;
  std::size_t summary_width_ = 0;
  bool is_fresh_ = true;
};

// What `evaluate` gives the network, for a trainer.
void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs);

}  // namespace pyboard::PYBOARD_PATH::chess5d
