#include "view/words.h"

#include "search/score.h"

namespace pyboard::view {

std::string status_word(const Game& game, const Verdict& verdict) {
  constexpr std::array kWords = {"none", "check", "checkmate", "stalemate"};
  return verdict.status == Status::kRaceWon ? game.seat_key(verdict.winner)
                                            : kWords[static_cast<std::size_t>(verdict.status)];
}

std::string result_text(int seats, Seat winner) {
  if (winner < 0) return "1/2-1/2";
  std::string text;
  for (Seat seat{0}; seat < seats; ++seat)
    text.append(seat > 0 ? "-" : "").append(seat == winner ? "1" : "0");
  return text;
}

int score_sign(const Game& game) { return game.seats() == 2 && game.seat_to_move() == 1 ? -1 : 1; }

std::string score_text(int score, int mate, int sign) {
  if (mate != 0) return '#' + std::to_string(sign * mate);
  if (const int likely = likely_mate_in(score); likely != 0) return "likely " + score_text(0, likely, sign);
  const int size = std::abs(score);
  return (sign * score < 0 ? '-' : '+') + std::to_string(size / 100) + '.' +
         std::to_string(100 + size % 100).substr(1);
}

std::string eval_text(const Game& game, int score, int mate) {
  const int turns = mate != 0 ? mate : likely_mate_in(score);
  // The turn that has been played is the first of the mover's mate.
  if (mate == 1) return "#0";
  return score_text(score, turns > 1 ? turns - 1 : turns, score_sign(game));
}

}  // namespace pyboard::view
