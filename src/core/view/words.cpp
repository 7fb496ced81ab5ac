#include "view/words.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/turns.h"

namespace pyboard::view {

std::string seat_key(const Game& game, Seat seat) {
  return lowered(game.seat_names()[seat]).substr(0, game.name() == "gype" ? 1 : std::string::npos);
}

std::string status_word(const Game& game, const Verdict& verdict) {
  constexpr std::array kWords = {"none", "check", "checkmate", "stalemate"};
  return verdict.status == Status::kRaceWon ? seat_key(game, verdict.winner)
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

std::string score_text(int score, int mate) {
  if (mate != 0) return '#' + std::to_string(mate);
  const int size = std::abs(score);
  return (score < 0 ? '-' : '+') + std::to_string(size / 100) + '.' +
         std::to_string(100 + size % 100).substr(1);
}

std::string eval_text(const Game& game, int score, int mate) {
  const int sign = score_sign(game);
  // The turn that has been played is the first of the mover's mate.
  return mate == 1 ? "#0" : score_text(sign * score, sign * (mate > 0 ? mate - 1 : mate));
}

int nag_for(double loss, bool missed_mate) {
  constexpr int kInaccuracy = 6, kMistake = 2, kBlunder = 4;
  return missed_mate || loss >= 0.15 ? kBlunder : loss >= 0.1 ? kMistake : loss >= 0.05 ? kInaccuracy : 0;
}

std::string bare_cause(const Error& error) {
  const std::string_view message = error.what();
  const std::size_t end = message.starts_with('\'') ? message.find("': ") : std::string_view::npos;
  return std::string(end == std::string_view::npos ? message : message.substr(end + 3));
}

std::string why_not(const Game& game, std::string_view word) {
  try {
    if (const auto* multiverse = dynamic_cast<const Chess5d*>(&game))
      return word == "submit" ? multiverse->submit_obstacle()
                              : multiverse->move_obstacle(multiverse->parse_move(word));
    game.clone()->push(word);
    return {};
  } catch (const Error& error) {
    return bare_cause(error);
  }
}

std::string san_of(const Game& game, std::string_view moves, bool full) {
  if (const auto* table = dynamic_cast<const Gype*>(&game))
    return table->parse_move(moves.substr(0, moves.find('='))).text;
  if (const auto* orthodox = dynamic_cast<const Chess*>(&game)) return orthodox->san(moves);
  std::vector<std::string_view> words = split(moves, " \t\r\n,");
  if (words.size() > 1 && words.back() == "submit") words.pop_back();
  const auto& multiverse = static_cast<const Chess5d&>(game);
  if (words.size() < 2) return multiverse.san(multiverse.parse_move(words.empty() ? "" : words[0]), full);
  const std::unique_ptr<Game> trial = game.clone();
  std::vector<std::string> spelled;
  for (const std::string_view word : words) {
    spelled.push_back(san_of(*trial, word, full));
    trial->push(word);
  }
  return join(spelled, " ");
}

void push_san(Game& game, std::string_view san) {
  // A record gives each roll, but a player cannot.
  if (game.name() == "gype" && san.find('=') == std::string_view::npos) {
    game.push(san);
  } else {
    records::play_written_move(game, san);
  }
}

}  // namespace pyboard::view
