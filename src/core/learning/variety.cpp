#include "learning/variety.h"

#include "chess5d/game.h"

namespace pyboard {

namespace {

constexpr int kRandomOpeningPercent = 12, kSlipPercent = 8, kRandomSlipPercent = 25;
constexpr int kWideGamePercent = 35, kWideningPercent = 60, kWideningTurns = 24;
constexpr int kLevellingDraws = 4;

// A branch is active only while its maker has made no more than the other side.
bool may_branch(const Chess5d& game) {
  const std::vector<TimelineInfo> timelines = game.timelines();
  const int whites_lead = timelines.back().line + timelines.front().line + (game.is_even() ? 1 : 0);
  return (game.seat_to_move() == Seat(0) ? whites_lead : -whites_lead) <= 0;
}

}  // namespace

Variety::Variety(const Game& game, std::uint64_t seed, Engine& engine, Control& control)
    : random_(seed),
      engine_(engine),
      control_(control),
      opening_turns_(3 + random_.below(6)),
      widens_from_(4 + random_.below(24)),
      wanted_timelines_(Chess5d::within(game) != nullptr && happens(kWideGamePercent) ? 3 + random_.below(7)
                                                                                      : 0),
      slips_until_(random_.below(game.has_dice() ? 90 * game.seats() : 50)) {}

std::optional<std::string> Variety::turn_for(const Game& game) {
  const int turn = game.turns_played();
  if (turn < opening_turns_) return happens(kRandomOpeningPercent) ? random_turn(game) : plausible_turn(game);
  if (wanted_timelines_ > 0 && turn >= widens_from_ && turn < widens_from_ + kWideningTurns &&
      game.timeline_count() < wanted_timelines_ && may_branch(*Chess5d::within(game)) &&
      happens(kWideningPercent))
    return widening_turn(game);
  if (turn >= slips_until_ || !happens(kSlipPercent)) return std::nullopt;
  return happens(kRandomSlipPercent) ? random_turn(game) : plausible_turn(game);
}

// Of the lines that are drawn, it takes the most level.
std::optional<std::string> Variety::one_of_best(const Game& game, const SearchOptions& options, int draws) {
  const std::vector<SearchLine> lines = engine_.search(game, options, control_).lines;
  if (lines.empty()) return std::nullopt;
  const SearchLine* chosen = nullptr;
  for (int draw = 0; draw < draws; ++draw) {
    const SearchLine& line = lines[random_.below(length(lines))];
    if (chosen == nullptr || std::abs(line.score) < std::abs(chosen->score)) chosen = &line;
  }
  return chosen->turns[0];
}

// On a small 5D board most turns lose, and a game that is decided in its opening teaches nothing.
std::optional<std::string> Variety::plausible_turn(const Game& game) {
  SearchOptions options;
  options.depth = 1;
  options.multipv = 12;
  return one_of_best(game, options, game.has_dice() ? 1 : kLevellingDraws);
}

std::optional<std::string> Variety::random_turn(const Game& game) {
  SearchOptions options;
  options.player = Player::kRandom;
  options.seed = random_.next();
  return one_of_best(game, options);
}

// The best of some random turns that make one timeline.
std::optional<std::string> Variety::widening_turn(const Game& game) {
  constexpr int kDraws = 40;
  SearchOptions options;
  options.depth = 2;
  for (int draw = 0; draw < kDraws; ++draw) {
    const std::optional<std::string> turn = random_turn(game);
    if (!turn) break;
    if (game.after(*turn)->timeline_count() == game.timeline_count() + 1) options.only.push_back(*turn);
  }
  return options.only.empty() ? std::nullopt : one_of_best(game, options);
}

}  // namespace pyboard
