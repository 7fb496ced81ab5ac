// The questions about a Gype game that can take long.
#include "gype/best_lines.h"
#include "gype/checked_game.h"
#include "gype/play/players.h"
#include "gype/walker.h"
#include "gype/wins.h"
#include "search/chances.h"
#include "search/perft.h"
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

// Each named level beats the one below in about four games of five.
constexpr search::Ladder kGypeLadder = {
    {{0, 1, 9, 650}, {6, 1, 7, 325}, {13, 1, 4, 190}, {17, 2, 3, 75}, {kFullSkill, 4, 2, 0}}};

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
      kGypeLadder, options, moment, listener, [&](SearchOptions strong, const SearchListener& heard) {
        if (!strong.mate)
          return best_lines({position_, only, idle_turns()}, strong, resources, control, heard);
        // Dice leave nothing to prove beyond a win at once.
        SearchReport report;
        if (strong.every_mate) {
          search::Budget budget(strong, control);
          const bool has_every_win = list_wins(position_, only, budget, report.lines);
          report = {1, budget.nodes(), budget.seconds(), std::move(report.lines)};
          report.complete = has_every_win && strong.mate == 1;
        } else {
          strong.depth = std::min(*strong.mate, 2);
          report = best_lines({position_, only, idle_turns()}, strong, resources, control, heard);
        }
        if (!report.lines.empty() && report.lines[0].mate == 1) {
          report.verdict = MateVerdict::kProved;
          report.shortest = true;
          for (const SearchLine& line :
               std::span(report.lines).first(strong.every_mate ? report.lines.size() : 1))
            report.proof.emplace_back(0, line.turns[0]);
        } else if (report.complete) {
          report.verdict = MateVerdict::kRefuted;
        }
        return report;
      });
}

int GypeGame::idle_turns() const {
  int rows = 0;  // beside today's
  int record = 0;
  int idle = 0;
  for (int ago = 1; ago * seats() <= turns_; ++ago) {
    const Move& move = words_[length(words_) - ago * seats()].spelled.move;
    rows -= progress(position_.mover(), move.to) - progress(position_.mover(), move.from);
    if (rows < record) continue;
    record = rows;
    idle = ago;
  }
  return idle;
}

Position GypeGame::before_the_roll() const {
  if (position_.winner() >= 0) throw Error(Fault::kIllegalMove, "the game is over");
  Position position = position_;
  for (const Cell cell : words_.empty() ? Cells() : words_.back().spelled.move.rolled)
    position.set_face(cell, kUnknown);
  return position;
}

int GypeGame::evaluate(const Network* network) const {
  const search::Strengths strengths = GypeNetwork::or_built_in(network).strengths(before_the_roll());
  const std::int64_t lead = strengths[seat_to_move()] - strengths[position_.rules().later(seat_to_move(), 1)];
  return static_cast<int>(lead * search::kScoreOfUnitOdds >> network::kOddsBits);
}

void GypeGame::add_network_inputs(NetworkInputs& inputs) const {
  gype::add_network_inputs(before_the_roll(), inputs);
}

std::unique_ptr<Network> open_network(const NetworkFile& file) {
  return std::make_unique<GypeNetwork>(TensorReader(file));
}

}  // namespace pyboard::PYBOARD_PATH::gype
