#include "learning/samples.h"

#include <limits>

#include "engine/open.h"

namespace pyboard {

namespace {

float points_of(const LoggedGame& logged, Seat seat) {
  if (!logged.finished) return std::numeric_limits<float>::quiet_NaN();
  return logged.winner == kNoSeat ? 0.5F : logged.winner == seat ? 1.0F : 0.0F;
}

// `line` follows it through the log.
void add_game(const LoggedGame& logged, int number, const Network* judge, Samples& samples, int& line) {
  line = logged.first_line;
  const std::unique_ptr<Game> game = open_game(samples.game, logged.start);
  int best_from = length(logged.turns);
  while (best_from > 0 && logged.turns[best_from - 1].score) --best_from;
  for (int index = 0; index < length(logged.turns); ++index) {
    ++line;
    if (const std::optional<int> score = logged.turns[index].score) {
      game->add_network_inputs(samples.inputs);
      samples.scores.push_back(*score);
      samples.games.push_back(number);
      samples.turns_left.push_back(length(logged.turns) - index);
      samples.played_best.push_back(index >= best_from ? 1 : 0);
      samples.results.push_back(points_of(logged, game->seat_to_move()));
      if (judge != nullptr) samples.values.push_back(game->evaluate(judge));
    }
    game->push_turn(logged.turns[index].text);
  }
  ++line;
  if (logged.winner >= game->seats()) throw Error(Fault::kArgument, "the game has no such seat");
}

}  // namespace

Samples read_samples(std::string_view log, const Network* judge) {
  const GameLog read = read_game_log(log);
  Samples samples{read.game};
  int line = 0;
  try {
    for (int number = 0; number < length(read.games); ++number)
      add_game(read.games[number], number, judge, samples, line);
  } catch (const Error& error) {
    throw Error(error.fault(), "line " + std::to_string(line) + ": " + error.what());
  }
  return samples;
}

}  // namespace pyboard
