#include "chess5d/evaluation/evaluator.h"

#include <utility>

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
  keys_ = {};
  pair_keys_ = {};
  heads_ = {};
  for (auto& line : accumulators_) line.fill({});
}

void Evaluator::appraise(const Network5d& network, const Multiverse& multiverse, Line line,
                         std::size_t place) {
  prefetch_line(&outreaches_[place]);
  const Board& board = multiverse.timeline(line).head().board;
  const Orientation orientation = orientation_of(multiverse, line);
  Accumulator& last = accumulators_[line & (kAccumulatedLines - 1)][orientation.index()];
  const Bitboard changed = board.differences(last.board);
  std::array<int, 128> rows;
  int count = 0;
  const auto list_rows = [&](const Board& of) PYBOARD_INLINE_LAMBDA {
    for (const Square square : Squares{changed & of.occupied()})
      network.pieces().prefetch(rows[count++] =
                                    64 * orientation.kind_at(of, square) + orientation.cell_of(square));
    return count;
  };
  const int gone = list_rows(last.board);
  list_rows(board);
  last.board = board;

  // The survey covers the wait for those rows.
  BoardTallies tallies;
  outreaches_[place] = survey_board(multiverse, line, tallies);
  Network5d::Embedded sum = last.sum;
  for (int index = 0; index < gone; ++index) network.pieces().add<-1>(sum, rows[index]);
  for (int index = gone; index < count; ++index) network.pieces().add<1>(sum, rows[index]);
  last.sum = sum;
  summaries_[place] = network.summarise(sum, tallies, last.tallies);
}

PYBOARD_INLINE std::size_t Evaluator::look_up(const Network5d& network, Multiverse& multiverse, Line line) {
  const std::uint64_t key = multiverse.timeline(line).hash();
  const std::size_t place = key % kAppraisals;
  if (std::exchange(keys_[place], key) != key) appraise(network, multiverse, line, place);
  return place;
}

Crossings Evaluator::find_crossings(const Network5d& network, Multiverse& multiverse, Line source,
                                    Line target) {
  const Outreaches from = outreaches_[look_up(network, multiverse, source)];
  return count_crossings(multiverse, source, from, target, outreaches_[look_up(network, multiverse, target)]);
}

int Evaluator::evaluate(const Network5d& network, Multiverse& multiverse, bool in_check) {
  const auto crossings = [&](Line source, Line target) PYBOARD_INLINE_LAMBDA -> const Crossings& {
    const std::uint64_t key =
        multiverse.timeline(source).hash() + kGoldenGamma * multiverse.timeline(target).hash();
    const std::size_t place = (key >> 32) % kPairs;
    if (std::exchange(pair_keys_[place], key) != key)
      crossings_[place] = find_crossings(network, multiverse, source, target);
    return crossings_[place];
  };
  Overview overview(multiverse, in_check);
  alignas(64) Network5d::Pools pools;
  network::clear(pools);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Role role = overview.add_timeline(line, crossings);
    Network5d::pool(summaries_[look_up(network, multiverse, line)], role, pools);
  }
  return network.score(pools, overview.tallies(), heads_[multiverse.mover()]);
}

void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs) {
  Overview overview(multiverse, in_check);
  std::array<Outreaches, 2> outreaches;  // of the last two timelines
  const auto crossings = [&](Line source, Line target) {
    return count_crossings(multiverse, source, outreaches[source & 1], target, outreaches[target & 1]);
  };
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Board& board = multiverse.timeline(line).head().board;
    const Orientation orientation = orientation_of(multiverse, line);
    std::array<std::uint8_t, 64> cells{};
    for (const Square square : Squares{board.occupied()})
      cells[orientation.cell_of(square)] = static_cast<std::uint8_t>(1 + orientation.kind_at(board, square));
    inputs.cells.insert(inputs.cells.end(), cells.begin(), cells.end());
    BoardTallies tallies;
    outreaches[line & 1] = survey_board(multiverse, line, tallies);
    inputs.roles.push_back(overview.add_timeline(line, crossings));
    append_tallies(tallies, inputs.tallies);
  }
  inputs.board_counts.push_back(multiverse.line_count());
  append_tallies(overview.tallies(), inputs.overview);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
