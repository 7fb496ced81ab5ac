// The questions about a Gype game that can take long.
#include "gype/checked_game.h"
#include "gype/play/players.h"
#include "gype/play/search_state.h"
#include "gype/walker.h"
#include "search/expectimax.h"
#include "search/perft.h"
#include "search/resources.h"
#include "search/skill.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

class Stream final : public TurnStream {
 public:
  explicit Stream(const Position& position) : moves_(position) {}
  std::optional<std::string> next(Control& /*control*/) override {
    const std::optional<SpelledMove> move = moves_.next();
    return move ? std::optional(text_of(*move)) : std::nullopt;
  }

 private:
  MoveStream moves_;
};

void check_dice_are_known(const Position& position) {
  const Cells unknown = position.showing(kUnknown);
  if (unknown.any())
    throw Error(Fault::kIllegalMove, "the die on " + name_of(unknown.lowest()) + " waits to be rolled");
}

SearchReport search_position(const Position& position, const std::vector<SpelledMove>& only,
                             const SearchOptions& options, Crew& crew, Control& control,
                             const SearchListener& listener) {
  search::Budget budget(options, control);
  CandidateFinder finder(position);
  std::vector<Candidate> candidates;
  if (only.empty()) finder.find(candidates);
  for (const SpelledMove& spelled : only) candidates.push_back({spelled.move, 0});
  std::vector<search::RankedMove<Candidate>> moves;
  moves.reserve(candidates.size());
  for (const Candidate& candidate : candidates) moves.push_back({candidate});

  const auto report = [&](int depth) {
    constexpr int kWin = search::Expectimax<SearchState>::kWin;
    SearchReport result{depth, budget.nodes(), budget.seconds(), {}};
    for (const auto& [candidate, score] :
         std::span(moves).first(std::min<std::size_t>(moves.size(), options.multipv))) {
      if (score < -kWin - 1000 && !result.lines.empty()) break;
      const auto given = std::ranges::find(only, candidate.move, &SpelledMove::move);
      result.lines.push_back({{text_of(given != only.end() ? *given : finder.spell(candidate.move))},
                              std::max(score, -kWin),
                              score == kWin ? 1 : 0});
    }
    return result;
  };
  return report(
      search::deepen_with_chance(SearchState(position), moves, options, crew, budget, [&](int depth) {
        if (listener) listener(report(depth));
      }));
}

}  // namespace

Verdict GypeGame::verdict(Control& /*control*/) const {
  return position_.winner() < 0 ? Verdict() : Verdict{Status::kRaceWon, position_.winner(), "race"};
}

std::unique_ptr<TurnStream> GypeGame::turns() const {
  check_dice_are_known(position_);
  return std::make_unique<Stream>(position_);
}

PerftResult GypeGame::perft(const PerftOptions& options, Control& control) const {
  if (options.rolls) return search::perft(Walker<true>(position_), options, control);
  return search::perft(Walker<false>(position_), options, control);
}

SearchReport GypeGame::search(const SearchOptions& options, const SearchResources& resources,
                              Control& control, const SearchListener& listener) const {
  check_dice_are_known(position_);
  if (position_.winner() >= 0) return {};
  std::vector<SpelledMove> only;
  only.reserve(options.only.size());
  for (const std::string& move : options.only) only.push_back(gype::parse_move(position_, move));
  const std::uint64_t moment = combine(key(), static_cast<unsigned>(turns_));
  if (options.player != Player::kSearch && only.empty()) {
    Random random(combine(options.seed, moment));
    const SpelledMove move = options.player == Player::kGreedy ? greedy_move(position_, random)
                                                               : random_spelled_move(position_, random);
    return {1, 1, 0, {{{text_of(move)}}}};
  }
  return search::search_with_skill(
      options, moment, listener, [&](SearchOptions strong, const SearchListener& heard) {
        // Dice leave nothing to prove beyond a win at once.
        if (strong.mate) strong.depth = std::min(*strong.mate, 2);
        SearchReport report = search_position(position_, only, strong, resources.crew, control, heard);
        if (strong.mate && !report.lines.empty() && report.lines[0].mate == 1) {
          report.verdict = MateVerdict::kProved;
          report.shortest = true;
          report.proof = {{0, report.lines[0].turns[0]}};
        }
        return report;
      });
}

std::vector<double> GypeGame::evaluation_terms() const { return gype::evaluation_terms(position_); }

}  // namespace pyboard::PYBOARD_PATH::gype
