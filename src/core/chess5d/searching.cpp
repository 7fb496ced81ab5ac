// A 5D game's search and evaluation.
#include "chess5d/checked_game.h"
#include "chess5d/play/node.h"
#include "chess5d/turns/random_order.h"
#include "search/alpha_beta/whole_search.h"
#include "search/skill.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

SearchReport random_turn(Multiverse multiverse, bool mid_turn, std::uint64_t seed, Control& control) {
  RandomOrder order(seed);
  Watch watch = search::first_turn_watch(control);
  TurnFinder finder;
  if (!finder.find(multiverse, mid_turn, watch, &order)) return {};
  return {1, 1, 0, {{{to_text(finder.moves())}}}};
}

}  // namespace

// The search knows no limit on T or on timelines, but a line must end where no one could play on.
SearchReport Game5d::within_limits(SearchReport report) const {
  Ply latest{0};
  for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line)
    latest = std::max(latest, multiverse_.timeline(line).last_ply());
  for (SearchLine& line : report.lines) {
    std::ptrdiff_t boards = multiverse_.line_count();
    for (const std::string& turn : line.turns) boards += std::ranges::count(turn, '(');
    if ((latest + length(line.turns)) / 2 <= kMaxTurnNumber && boards <= kMaxTimelines) continue;
    Game5d game = *this;
    std::size_t played = 0;
    try {
      for (; played < line.turns.size(); ++played) game.push_turn(line.turns[played]);
    } catch (const Error& error) {
      if (error.fault() != Fault::kLimit) throw;
      line.turns.resize(std::max<std::size_t>(played, 1));
      report.proof.clear();
    }
  }
  return report;
}

SearchReport Game5d::search(const SearchOptions& options, const SearchResources& resources, Control& control,
                            const SearchListener& listener) const {
  std::vector<Node::Turn> only;
  only.reserve(options.only.size());
  for (const std::string& turn : options.only) only.push_back(parse_turn(turn));
  if (options.player == Player::kRandom && only.empty())
    return random_turn(multiverse_, mid_turn(), combine(options.seed, key()), control);
  const Network5d& network = Network5d::or_built_in(resources.network);
  SearchListener told;
  if (listener) told = [&](const SearchReport& report) { listener(within_limits(report)); };
  return within_limits(
      search::search_with_skill(search::kChessLadder, options, key(), told,
                                [&](const SearchOptions& strong, const SearchListener& heard) {
                                  return search::search_by_deepening(Node(multiverse_, mid_turn(), network),
                                                                     strong, only, resources, control, heard);
                                }));
}

int Game5d::evaluate(const Network* network) const {
  return std::make_unique<Evaluator>()->evaluate(Network5d::or_built_in(network), multiverse_, is_check());
}

void Game5d::add_network_inputs(NetworkInputs& inputs) const {
  chess5d::add_network_inputs(multiverse_, is_check(), inputs);
}

std::unique_ptr<Network> open_network(const NetworkFile& file) {
  return std::make_unique<Network5d>(TensorReader(file));
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
