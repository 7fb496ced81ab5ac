#include "learning/self_play.h"

#include "engine/open.h"
#include "learning/variety.h"

namespace pyboard {

namespace {

constexpr std::string_view kSelfPlayGame = "chess5d";
// Past this, a few thousand nodes see too little to be worth learning from.
constexpr int kMostLearnedTimelines = 24;

void play_out(Game& game, Engine& engine, const SelfPlayOptions& options, Control& control, LoggedGame& log) {
  Variety variety(options.seed, engine, control);
  SearchOptions best;
  best.nodes = options.nodes;
  while (length(log.turns) < options.max_turns &&
         length(static_cast<const Chess5d&>(game).timelines()) <= kMostLearnedTimelines) {
    if (control.should_stop()) throw Error(Fault::kStopped, "stopped before the games were over");
    if (std::optional<std::string> turn = variety.turn_for(game)) {
      log.turns.push_back({std::move(*turn), std::nullopt});
    } else {
      const SearchReport report = engine.search(game, best, control);
      log.finished = report.lines.empty() || report.lines[0].mate > 0;
      if (report.lines.empty()) {
        log.winner = game.verdict(control).winner;
        return;
      }
      log.turns.push_back({report.lines[0].turns[0], report.lines[0].score});
      // A proof is as good as the mate.
      if (log.finished) {
        log.winner = game.seat_to_move();
        return;
      }
    }
    game.push_turn(log.turns.back().text);
  }
}

}  // namespace

GameLog play_games(Engine& engine, const std::vector<std::string>& starts, const SelfPlayOptions& options,
                   Control& control) {
  GameLog log{std::string(kSelfPlayGame)};
  for (const std::string& start : starts) {
    const std::uint64_t seed = combine(options.seed, log.games.size());
    engine.clear();
    play_out(*open_game(kSelfPlayGame, start), engine, {options.nodes, options.max_turns, seed}, control,
             log.games.emplace_back(LoggedGame{start}));
  }
  return log;
}

}  // namespace pyboard
