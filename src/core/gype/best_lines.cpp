#include "gype/best_lines.h"

#include "gype/notation.h"
#include "gype/play/forecast.h"
#include "gype/play/judge.h"
#include "gype/play/racing.h"
#include "search/expectimax/chance_root.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

using Root = search::ChanceRoot<SearchState>;
using search::kCertain;

// What a hundredth of a turn's progress adds to a share. A turn is a thousandth of the game, which tells only
// where that is decided, unless the urge to race overrides every chance.
constexpr std::int64_t kGentleUrge = kCertain / 1000 / kTurn, kOverridingUrge = kCertain / 10;

std::vector<Candidate> first_moves(const Question& question) {
  CandidateFinder finder(question.position);
  std::vector<Candidate> moves;
  if (question.only.empty()) finder.find(moves, true);
  for (const SpelledMove& spelled : question.only) {
    if (std::ranges::find(moves, spelled.move, &Candidate::move) == moves.end())
      moves.push_back(finder.rate(spelled.move));
  }
  return moves;
}

// Of the outcomes of the next roll, the one nearest to `shares` whose best move is not by a die in `rolled`.
std::optional<std::pair<SearchState, Candidate>> typical_reply(const SearchState& state,
                                                               const search::Shares& shares, Cells rolled,
                                                               const TranspositionTable& table) {
  std::optional<std::pair<SearchState, Candidate>> reply;
  std::int32_t nearest = INT32_MAX;
  std::vector<Candidate> moves;
  const SearchState::Roll roll = state.roll();
  for (int outcome = 0; outcome < roll.outcomes; ++outcome) {
    const SearchState settled = state.settled(roll, outcome);
    const std::optional<search::Choice> choice = search::known_choice(table, settled.key(), 1);
    if (!choice) continue;
    const std::int32_t distance = std::abs(choice->shares[state.seat()] - shares[state.seat()]);
    if (distance >= nearest) continue;
    CandidateFinder(settled.position()).find(moves, false);
    const auto best = std::ranges::find(moves, choice->move, SearchState::tag_of);
    if (best == moves.end() || (rolled.has(best->move.from) && !best->move.rolled.has(best->move.from)))
      continue;
    reply.emplace(settled, *best);
    nearest = distance;
  }
  return reply;
}

// No die moves after it has been rolled, so the line can be played whatever the dice show.
void continue_line(const SearchState& root, const Root::Ranked& first, const TranspositionTable& table,
                   std::vector<std::string>& turns) {
  SearchState state = root.after(first.move);
  Cells rolled = first.move.move.rolled;
  while (length(turns) < first.depth && state.position().winner() == kNoSeat) {
    const auto reply = typical_reply(state, first.shares, rolled, table);
    if (!reply) return;
    const auto& [settled, candidate] = *reply;
    turns.push_back(text_of(CandidateFinder(settled.position()).spell(candidate.move)));
    rolled |= candidate.move.rolled;
    state = settled.after(candidate);
  }
}

bool is_decided(std::int32_t share) { return std::min(share, kCertain - share) < kCertain / 100; }

}  // namespace

SearchReport best_lines(const Question& question, const SearchOptions& options,
                        const SearchResources& resources, Control& control, const SearchListener& listener) {
  const Position& position = question.position;
  search::Budget budget(options, control);
  const std::vector<Candidate> moves = first_moves(question);
  const Urge urge = urge_to_race(position, moves, question.idle_turns);
  const std::int64_t weight = urge.overrides_chances ? kOverridingUrge : kGentleUrge;
  std::vector<Root::Ranked> ranked;
  ranked.reserve(moves.size());
  for (std::size_t index = 0; index < moves.size(); ++index)
    ranked.push_back({moves[index], weight * urge.progress[index]});
  const SearchState state(position, GypeNetwork::or_built_in(resources.network));
  Root root(state, std::move(ranked), options.multipv, resources, budget);

  const auto report = [&] {
    SearchReport result{root.depth(), budget.nodes(), budget.seconds(), {}};
    const Root::Ranked& best = root.lines()[0];
    const bool racing = urge.overrides_chances || is_decided(best.shares[position.seat()]);
    for (const Root::Ranked& each : root.lines()) {
      const auto given = std::ranges::find(question.only, each.move.move, &SpelledMove::move);
      SearchLine line{
          {text_of(given != question.only.end() ? *given : CandidateFinder(position).spell(each.move.move))}};
      continue_line(state, each, resources.table, line.turns);
      forecast(position, each.shares, each.depth, line);
      // Scores keep the order of the lines, also where progress and not the chance has set it.
      if (!result.lines.empty()) {
        const auto behind =
            racing && line.mate == 0 ? static_cast<int>((best.bonus - each.bonus) / weight) : 0;
        line.score =
            std::max(-kWinningScore,
                     std::min({line.score, result.lines.back().score, result.lines[0].score - behind}));
      }
      result.lines.push_back(std::move(line));
    }
    return result;
  };
  root.deepen([&] {
    if (listener) listener(report());
  });
  return report();
}

}  // namespace pyboard::PYBOARD_PATH::gype
