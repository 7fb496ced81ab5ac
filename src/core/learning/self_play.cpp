#include "learning/self_play.h"

#include <algorithm>

#include "engine/open.h"
#include "learning/variety.h"

namespace pyboard {

namespace {

// Past this, a few thousand nodes see too little to be worth learning from.
constexpr int kMostLearnedTimelines = 24;

// Some variants are dead draws, and would fill the log with their shuffling. Such a game is left unfinished.
bool is_shuffling(const std::vector<LoggedTurn>& turns) {
  constexpr std::size_t kTurns = 16;
  constexpr int kMostLead = 25;
  return turns.size() >= kTurns && std::all_of(turns.end() - kTurns, turns.end(), [](const LoggedTurn& turn) {
           return turn.scores.size() == 1 && std::abs(turn.scores[0]) <= kMostLead;
         });
}

std::vector<int> logged_scores(SearchLine line, Seat mover) {
  if (line.race_chances.empty()) return {line.score};
  std::rotate(line.race_chances.begin(), line.race_chances.begin() + int{mover}, line.race_chances.end());
  return line.race_chances;
}

void play_out(Game& game, Engine& engine, const SelfPlayOptions& options, Control& control, LoggedGame& log) {
  Variety variety(game, options.seed, engine, control);
  SearchOptions best;
  best.nodes = options.nodes;
  while (length(log.turns) < options.max_turns && game.timeline_count() <= kMostLearnedTimelines &&
         !is_shuffling(log.turns)) {
    if (control.should_stop()) throw Error(Fault::kStopped, "stopped before the games were over");
    if (std::optional<std::string> turn = variety.turn_for(game)) {
      log.turns.push_back({std::move(*turn)});
    } else {
      const SearchReport report = engine.search(game, best, control);
      log.finished = report.lines.empty() || report.lines[0].mate > 0;
      if (report.lines.empty()) {
        log.winner = game.verdict(control).winner;
        return;
      }
      log.turns.push_back({report.lines[0].turns[0], logged_scores(report.lines[0], game.seat_to_move())});
      // A proof is as good as the mate.
      if (log.finished) {
        log.winner = game.seat_to_move();
        return;
      }
    }
    // A move is logged with the faces that it rolled.
    game.push_turn(log.turns.back().text);
    log.turns.back().text = game.last_turn();
  }
}

}  // namespace

GameLog play_games(Engine& engine, std::string_view name, const std::vector<std::string>& starts,
                   const SelfPlayOptions& options, Control& control) {
  GameLog log{std::string(name)};
  for (const std::string& start : starts) {
    const std::uint64_t seed = combine(options.seed, log.games.size());
    engine.clear();
    play_out(*open_game(name, start, seed), engine, {options.nodes, options.max_turns, seed}, control,
             log.games.emplace_back(LoggedGame{start}));
  }
  return log;
}

}  // namespace pyboard
