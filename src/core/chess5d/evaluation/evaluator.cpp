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
  std::array<std::uint8_t, std::tuple_size_v<Tallies>> cut;
  for (std::size_t index = 0; index < cut.size(); ++index)
    cut[index] = static_cast<std::uint8_t>(std::min<std::int16_t>(tallies[index], network::kMostTally));
  bytes.insert(bytes.end(), cut.begin(), cut.end());
}

}  // namespace

void Evaluator::start_afresh(const Network5d& network) {
  keys_ = {};
  pair_keys_ = {};
  summary_width_ = network.summary_width();
  summaries_.resize(kAppraisals * summary_width_);
  for (network::Dense::Memory& head : heads_) network.reset_head(head);
  for (auto& line : accumulators_) {
    for (Accumulator& accumulator : line) {
      accumulator.board = {};
      network.reset(accumulator.layers);
    }
  }
  is_fresh_ = false;
}

void Evaluator::appraise(const Network5d& network, const Multiverse& multiverse, Line line,
                         std::size_t place) {
  prefetch_line(&outreaches_[place]);
  const Board& board = multiverse.timeline(line).head().board;
  const Orientation orientation = orientation_of(multiverse, line);
  Accumulator& last = accumulators_[line & (kAccumulatedLines - 1)][orientation.index()];
  const Bitboard changed = board.differences(last.board);
  std::array<const std::int16_t*, 128> rows;
  std::size_t count = 0;
  const auto list_rows = [&](const Board& of) PYBOARD_INLINE_LAMBDA {
    for (const Square square : Squares{changed & of.occupied()})
      rows[count++] = network.pieces().prefetched(orientation.row_of(of, square));
    return count;
  };
  const std::size_t gone = list_rows(last.board);
  list_rows(board);
  last.board = board;

  // The survey covers the wait for those rows.
  BoardTallies tallies;
  outreaches_[place] = survey_board(multiverse, line, tallies);
  network.pieces().update(last.layers.pieces.data(), {rows.data(), count}, gone);
  network.summarise(tallies, last.layers, &summaries_[place * summary_width_]);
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
  if (is_fresh_) start_afresh(network);
  Overview overview(multiverse, in_check);
  const std::size_t width = summary_width_;
  Network5d::Pools pools;
  Network5d::clear(pools, width);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Role role = overview.add_timeline(line, crossings);
    Network5d::pool(&summaries_[look_up(network, multiverse, line) * width], width, role, pools);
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
    std::array<std::uint16_t, 64> rows{};
    std::size_t count = 0;
    for (const Square square : Squares{board.occupied()})
      rows[count++] = static_cast<std::uint16_t>(1 + orientation.row_of(board, square));
    inputs.rows.insert(inputs.rows.end(), rows.begin(), rows.end());
    BoardTallies tallies;
    outreaches[line & 1] = survey_board(multiverse, line, tallies);
    inputs.roles.push_back(overview.add_timeline(line, crossings));
    append_tallies(tallies, inputs.tallies);
  }
  inputs.board_counts.push_back(multiverse.line_count());
  append_tallies(overview.tallies(), inputs.overview);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
