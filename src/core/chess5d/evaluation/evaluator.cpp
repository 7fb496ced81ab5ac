#include "chess5d/evaluation/evaluator.h"

#include <utility>

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

Orientation orientation_of(const Multiverse& multiverse, Line line) {
  const Timeline& timeline = multiverse.timeline(line);
  return {timeline.head().board, colour_of(timeline.last_ply()), multiverse.rules().geometry};
}

template <std::size_t kSize>
void append_tallies(const std::array<std::int16_t, kSize>& tallies, std::vector<std::uint8_t>& bytes) {
  std::array<std::uint8_t, kSize> cut;
  for (std::size_t index = 0; index < cut.size(); ++index)
    cut[index] = static_cast<std::uint8_t>(std::min<std::int16_t>(tallies[index], network::kMostTally));
  bytes.insert(bytes.end(), cut.begin(), cut.end());
}

// Those that `other` lacks. `changed` has the squares whose piece differs.
PYBOARD_INLINE Marks beyond(const Marks& marks, const Marks& other, Bitboard changed) {
  return {marks.attacked & (changed | ~other.attacked),
          marks.undefended & (changed | ~other.undefended),
          {marks.sightlines[0] & ~other.sightlines[0], marks.sightlines[1] & ~other.sightlines[1]}};
}

// The rows of marks follow those of pieces. No board of a real game has more than fit.
void append_rows(const Board& board, const Marks& marks, const Orientation& orientation,
                 std::vector<std::uint16_t>& all) {
  std::array<std::uint16_t, 80> rows{};
  std::size_t count = 0;
  const auto add = [&](int row) {
    if (count < rows.size()) rows[count++] = static_cast<std::uint16_t>(1 + row);
  };
  for (const Square square : Squares{board.occupied()}) add(orientation.row_of(board, square));
  orientation.for_each_row(board, marks, [&](int row) { add(kPieceRows + row); });
  all.insert(all.end(), rows.begin(), rows.end());
}

}  // namespace

void Evaluator::start_afresh(const Network5d& network) {
  keys_ = {};
  border_keys_ = {};
  summary_width_ = network.summary_width();
  sketches_.resize(kAppraisals * summary_width_);
  for (network::Dense::Memory& head : heads_) network.reset_head(head);
  for (auto& line : accumulators_) {
    for (Accumulator& accumulator : line) {
      accumulator.board = {};
      accumulator.marks = {};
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
  std::array<const std::int16_t*, 256> rows;
  std::size_t count = 0;
  const auto list_pieces = [&](const Board& of) PYBOARD_INLINE_LAMBDA {
    for (const Square square : Squares{changed & of.occupied()})
      rows[count++] = network.pieces().prefetched(orientation.row_of(of, square));
    return count;
  };
  std::size_t gone = list_pieces(last.board);
  list_pieces(board);

  // The survey covers the wait for those rows.
  BoardSurvey survey;
  outreaches_[place] = survey_board(multiverse, line, survey);
  network.pieces().update(last.layers.pieces.data(), {rows.data(), std::exchange(count, 0)}, gone);
  const auto list_mark = [&](int row)
                             PYBOARD_INLINE_LAMBDA { rows[count++] = network.marks().prefetched(row); };
  orientation.for_each_row(last.board, beyond(last.marks, survey.marks, changed), list_mark);
  gone = count;
  orientation.for_each_row(board, beyond(survey.marks, last.marks, changed), list_mark);
  last.board = board;
  last.marks = survey.marks;
  network.count(survey.tallies, last.layers);
  network.marks().update(last.layers.marks.data(), {rows.data(), count}, gone);
  network.sketch(last.layers, &sketches_[place * summary_width_]);
}

PYBOARD_INLINE std::size_t Evaluator::look_up(const Network5d& network, Multiverse& multiverse, Line line) {
  const std::uint64_t key = multiverse.timeline(line).hash();
  const std::size_t place = key % kAppraisals;
  if (std::exchange(keys_[place], key) != key) appraise(network, multiverse, line, place);
  return place;
}

void Evaluator::find_border(const Network5d& network, Multiverse& multiverse, Line line, Border& border) {
  const Outreaches lower = outreaches_[look_up(network, multiverse, line)];
  survey_border(multiverse, line, lower, outreaches_[look_up(network, multiverse, line + 1)], border);
}

int Evaluator::evaluate(const Network5d& network, Multiverse& multiverse, bool in_check) {
  const auto border_above = [&](Line line) PYBOARD_INLINE_LAMBDA -> const Border& {
    const std::uint64_t key =
        multiverse.timeline(line).hash() + kGoldenGamma * multiverse.timeline(line + 1).hash();
    const std::size_t place = (key >> 32) % kBorders;
    if (std::exchange(border_keys_[place], key) != key)
      find_border(network, multiverse, line, borders_[place]);
    return borders_[place];
  };
  if (is_fresh_) start_afresh(network);
  Overview overview(multiverse, in_check);
  Network5d::Pools pools;
  Network5d::clear(pools, summary_width_);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    Surroundings around;
    const Role role = overview.add_timeline(line, border_above, around);
    network.pool(&sketches_[look_up(network, multiverse, line) * summary_width_], around, role, pools);
  }
  return network.score(pools, overview.tallies(), heads_[multiverse.mover()]);
}

void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs) {
  // Of one timeline, and of the one above it.
  std::array<BoardSurvey, 2> surveys;
  std::array<Outreaches, 2> outreaches;
  const auto survey = [&](Line line) {
    outreaches[line & 1] = survey_board(multiverse, line, surveys[line & 1]);
  };
  const auto border_above = [&](Line line) {
    survey(line + 1);
    Border border;
    survey_border(multiverse, line, outreaches[line & 1], outreaches[(line + 1) & 1], border);
    return border;
  };
  Overview overview(multiverse, in_check);
  survey(multiverse.lowest_line());
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    Surroundings around;
    inputs.roles.push_back(overview.add_timeline(line, border_above, around));
    const auto& [tallies, marks] = surveys[line & 1];
    append_rows(multiverse.timeline(line).head().board, marks, orientation_of(multiverse, line), inputs.rows);
    append_tallies(tallies, inputs.tallies);
    append_tallies(around, inputs.tallies);
  }
  inputs.board_counts.push_back(multiverse.line_count());
  append_tallies(overview.tallies(), inputs.overview);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
