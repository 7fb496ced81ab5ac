#include "learning/self_play.h"

#include <algorithm>

#include "engine/open.h"
#include "learning/variety.h"

namespace pyboard {

namespace {

// Past this, a few thousand nodes see too little to be worth learning from.
constexpr int kMostLearnedTimelines = 24;

bool is_too_wide(const Game& game) {
  const auto* multiverse = dynamic_cast<const Chess5d*>(&game);
  return multiverse != nullptr && length(multiverse->timelines()) > kMostLearnedTimelines;
}

std::vector<int> logged_scores(SearchLine line, Seat mover) {
  if (line.race_chances.empty()) return {line.score};
  std::rotate(line.race_chances.begin(), line.race_chances.begin() + int{mover}, line.race_chances.end());
  return line.race_chances;
}

// A move is logged with the faces that it rolled.
void play(Game& game, LoggedTurn& turn) {
  game.push_turn(turn.text);
  if (const auto* table = dynamic_cast<const Gype*>(&game)) turn.text = table->last_word();
}

void play_out(Game& game, Engine& engine, const SelfPlayOptions& options, Control& control, LoggedGame& log) {
  Variety variety(game, options.seed, engine, control);
  SearchOptions best;
  best.nodes = options.nodes;
  while (length(log.turns) < options.max_turns && !is_too_wide(game)) {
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
    play(game, log.turns.back());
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
