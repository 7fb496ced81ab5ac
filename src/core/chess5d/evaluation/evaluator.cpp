#include "chess5d/evaluation/evaluator.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

Orientation orientation_of(const Multiverse& multiverse, Line line) {
  const Timeline& timeline = multiverse.timeline(line);
  return {timeline.head().board, colour_of(timeline.last_ply()), multiverse.rules().geometry};
}

template <class Tallies>
void append_tallies(const Tallies& tallies, std::vector<std::uint8_t>& bytes) {
  for (const int tally : tallies)
    bytes.push_back(static_cast<std::uint8_t>(std::min(tally, network::kMostTally)));
}

}  // namespace

void Evaluator::forget() {
  for (Appraisal& appraisal : appraisals_) appraisal.key = 0;
  for (auto& line : accumulators_) line.fill({});
}

void Evaluator::appraise(const Network5d& network, const Multiverse& multiverse, Line line,
                         Appraisal& appraisal) {
  const Board& board = multiverse.timeline(line).head().board;
  const Orientation orientation = orientation_of(multiverse, line);
  Accumulator& last = accumulators_[line & (kAccumulatedLines - 1)][orientation.index()];
  const Bitboard changed = board.differences(last.board);
  Network5d::Embedded sum = last.sum;
  for (const Square square : Squares{changed & last.board.occupied()})
    network.pieces().add<-1>(sum, 64 * orientation.kind_at(last.board, square) + orientation.cell_of(square));
  for (const Square square : Squares{changed & board.occupied()})
    network.pieces().add<1>(sum, 64 * orientation.kind_at(board, square) + orientation.cell_of(square));
  last.sum = sum;
  last.board = board;

  BoardTallies tallies;
  appraisal.outreach = survey_board(multiverse, line, tallies);
  appraisal.summary = network.summarise(sum, tallies);
}

int Evaluator::evaluate(const Network5d& network, Multiverse& multiverse, bool in_check) {
  Overview overview(multiverse, in_check);
  Network5d::Pools pools{};
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const std::uint64_t key = multiverse.timeline(line).hash();
    Appraisal& appraisal = appraisals_[key % appraisals_.size()];
    if (appraisal.key != key) {
      appraise(network, multiverse, line, appraisal);
      appraisal.key = key;
    }
    Network5d::Summary& pool = pools[overview.add_timeline(line, appraisal.outreach)];
    for (std::size_t lane = 0; lane < pool.size(); ++lane) {
      pool[lane] = std::min<std::int16_t>(static_cast<std::int16_t>(pool[lane] + appraisal.summary[lane]),
                                          Network5d::kMostPooled);
    }
  }
  return network.score(pools, overview.tallies());
}

void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs) {
  Overview overview(multiverse, in_check);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Board& board = multiverse.timeline(line).head().board;
    const Orientation orientation = orientation_of(multiverse, line);
    std::array<std::uint8_t, 64> cells{};
    for (const Square square : Squares{board.occupied()})
      cells[orientation.cell_of(square)] = static_cast<std::uint8_t>(1 + orientation.kind_at(board, square));
    inputs.cells.insert(inputs.cells.end(), cells.begin(), cells.end());
    BoardTallies tallies;
    inputs.roles.push_back(overview.add_timeline(line, survey_board(multiverse, line, tallies)));
    append_tallies(tallies, inputs.tallies);
  }
  inputs.board_counts.push_back(multiverse.line_count());
  append_tallies(overview.tallies(), inputs.overview);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
