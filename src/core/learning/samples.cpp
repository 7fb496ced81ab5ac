#include "learning/samples.h"

#include <limits>

#include "engine/open.h"

namespace pyboard {

namespace {

float points_of(const LoggedGame& logged, Seat seat) {
  if (!logged.finished) return std::numeric_limits<float>::quiet_NaN();
  return logged.winner == kNoSeat ? 0.5F : logged.winner == seat ? 1.0F : 0.0F;
}

void add_scores(const LoggedGame& logged, const Game& game, const std::vector<int>& scores,
                Samples& samples) {
  const bool by_seat = game.has_dice();
  if (length(scores) != (by_seat ? game.seats() : 1))
    throw Error(Fault::kArgument,
                by_seat ? "a turn needs a chance for each seat" : "a turn has only one score");
  for (int later = 0; later < (by_seat ? kMostSeats : 1); ++later) {
    const bool plays = later < game.seats();
    if (by_seat && plays && (scores[later] < 0 || scores[later] > 1'000'000))
      throw Error(Fault::kArgument, "a chance is from 0 to 1000000");
    samples.scores.push_back(plays ? scores[later] : 0);
    samples.results.push_back(plays ? points_of(logged, Seat((game.seat_to_move() + later) % game.seats()))
                                    : 0);
  }
}

// `line` follows it through the log.
void add_game(const LoggedGame& logged, int number, const Network* judge, Samples& samples, int& line) {
  line = logged.first_line;
  const std::unique_ptr<Game> game = open_game(samples.game, logged.start);
  int best_from = length(logged.turns);
  while (best_from > 0 && !logged.turns[best_from - 1].scores.empty()) --best_from;
  for (int index = 0; index < length(logged.turns); ++index) {
    ++line;
    if (const std::vector<int>& scores = logged.turns[index].scores; !scores.empty()) {
      game->add_network_inputs(samples.inputs);
      add_scores(logged, *game, scores, samples);
      samples.games.push_back(number);
      samples.turns_left.push_back(length(logged.turns) - index);
      samples.played_best.push_back(index >= best_from ? 1 : 0);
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
