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
  summary_keys_ = {};
  scores_ = {};
  summary_width_ = network.summary_width();
  sketches_.resize(kAppraisals * summary_width_);
  summaries_.resize(kSummaries * summary_width_);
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

PYBOARD_INLINE const Border& Evaluator::border_above(const Network5d& network, Multiverse& multiverse,
                                                     Line line) {
  const std::uint64_t key =
      multiverse.timeline(line).hash() + kGoldenGamma * multiverse.timeline(line + 1).hash();
  // A timeline's two borders are in use at once, so they never share a place.
  const std::size_t place = ((key >> 32) * 2 + static_cast<std::size_t>(line & 1)) % kBorders;
  if (std::exchange(border_keys_[place], key) != key) find_border(network, multiverse, line, borders_[place]);
  return borders_[place];
}

void Evaluator::summarise(const Network5d& network, Multiverse& multiverse, Line line, const Placing& placing,
                          std::int16_t* summary) {
  const Surroundings around = placing.surroundings();
  network.summarise(&sketches_[look_up(network, multiverse, line) * summary_width_], around, summary);
}

int Evaluator::score_afresh(const Network5d& network, Multiverse& multiverse, bool in_check) {
  Overview overview(multiverse, in_check);
  Network5d::Pools pools;
  Network5d::clear(pools, summary_width_);
  // Summaries are added up late, since most are still on their way from memory.
  struct Awaited {
    const std::int16_t* summary;
    Role role;
  };
  std::array<Awaited, 16> awaited;
  std::size_t waiting = 0;
  const auto pool_awaited = [&]() PYBOARD_INLINE_LAMBDA {
    for (const auto& [summary, role] : std::span(awaited.data(), std::exchange(waiting, 0)))
      network.pool(summary, role, pools);
  };
  const Border* below = &kNoBorder;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Border* above =
        line < multiverse.highest_line() ? &border_above(network, multiverse, line) : &kNoBorder;
    const Placing placing = overview.add_timeline(line, below->of_upper, above->of_lower);
    const std::uint64_t key = placing.key(multiverse.timeline(line).hash());
    std::int16_t* summary = &summaries_[key % kSummaries * summary_width_];
    prefetch_line(summary);
    prefetch_line(summary + summary_width_ / 2);
    const bool is_new = std::exchange(summary_keys_[key % kSummaries], key) != key;
    // A new summary may take the place of one that waits.
    if (is_new || waiting == awaited.size()) pool_awaited();
    if (is_new) summarise(network, multiverse, line, placing, summary);
    awaited[waiting++] = {summary, placing.role};
    below = above;
  }
  pool_awaited();
  return network.score(pools, overview.tallies(), heads_[multiverse.mover()]);
}

int Evaluator::evaluate(const Network5d& network, Multiverse& multiverse, bool in_check) {
  if (is_fresh_) start_afresh(network);
  const std::uint64_t key = multiverse.key() ^ (in_check ? 1 : 0);
  Score& known = scores_[key % kScores];
  if (known.key != key) known = {key, score_afresh(network, multiverse, in_check)};
  return known.score;
}

void add_network_inputs(const Multiverse& multiverse, bool in_check, NetworkInputs& inputs) {
  // Of one timeline, and of the one above it.
  std::array<BoardSurvey, 2> surveys;
  std::array<Outreaches, 2> outreaches;
  const auto survey = [&](Line line) {
    outreaches[line & 1] = survey_board(multiverse, line, surveys[line & 1]);
  };
  Border below = kNoBorder;
  Overview overview(multiverse, in_check);
  survey(multiverse.lowest_line());
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    Border above = kNoBorder;
    if (line < multiverse.highest_line()) {
      survey(line + 1);
      survey_border(multiverse, line, outreaches[line & 1], outreaches[(line + 1) & 1], above);
    }
    const Placing placing = overview.add_timeline(line, below.of_upper, above.of_lower);
    below = above;
    inputs.roles.push_back(placing.role);
    const auto& [tallies, marks] = surveys[line & 1];
    append_rows(multiverse.timeline(line).head().board, marks, orientation_of(multiverse, line), inputs.rows);
    append_tallies(tallies, inputs.tallies);
    append_tallies(placing.surroundings(), inputs.tallies);
  }
  inputs.board_counts.push_back(multiverse.line_count());
  append_tallies(overview.tallies(), inputs.overview);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
