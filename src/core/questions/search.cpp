// A search, in the words and shapes that a page draws.
#include "base/text.h"
#include "gype/game.h"
#include "questions/answers.h"
#include "questions/questions.h"
#include "records/editing.h"
#include "records/turns.h"
#include "view/multiverse_view.h"
#include "view/words.h"

namespace pyboard::questions {

namespace {

constexpr int kMostSearchMilliseconds = 30'000, kMostShownLines = 8;

std::string_view without_rolls(const Game& game, std::string_view turn) {
  return game.name() == "gype" ? turn.substr(0, turn.find('=')) : turn;
}

// Each seat's share of the point, in thousandths. A draw is shared out.
std::vector<int> shares_of(const Game& game, const SearchLine& line) {
  const Wdl wdl = line.wdl.value_or(Wdl{0, 1000, 0});
  std::vector<int> shares = line.chances;
  if (shares.empty()) {
    shares.assign(static_cast<std::size_t>(game.seats()), wdl[2]);
    shares[game.seat_to_move()] = wdl[0];
  }
  for (int& share : shares) share += wdl[1] / game.seats();
  return shares;
}

JsonOut line_view(const Game& game, const SearchLine& line) {
  const std::string& first = line.turns[0];
  std::vector<std::string_view> words = split(first);
  JsonOut paths = JsonOut::list_of(words, [&](std::string_view word) {
    const auto* table = dynamic_cast<const Gype*>(&game);
    return table != nullptr
               ? JsonOut(table->parse_move(without_rolls(game, word)).path)
               : view::ends_of(static_cast<const Chess5d&>(game).parse_move(word), game.seat_to_move());
  });
  if (game.name() == "chess5d") words.emplace_back("submit");
  const std::unique_ptr<Game> trial = game.clone();
  std::vector<std::string> spelled;
  spelled.reserve(line.turns.size());
  for (const std::string& turn : line.turns)
    spelled.emplace_back(without_rolls(game, records::play_and_spell(*trial, turn)));
  const int sign = view::score_sign(game);
  return JsonOut::object({{"words", words},
                          {"paths", paths},
                          {"text", join(spelled, " / ")},
                          {"score", sign * line.score},
                          {"label", view::score_text(sign * line.score, sign * line.mate)},
                          {"pv", line.turns},
                          {"san", spelled},
                          {"mate", line.mate},
                          {"shares", JsonOut::list_of(shares_of(game, line), JsonOut::thousandths)}});
}

JsonOut report_view(const Game& game, const SearchReport& report, bool done) {
  return JsonOut::object(
      {{"depth", report.depth},
       {"done", done},
       {"lines",
        JsonOut::list_of(report.lines, [&](const SearchLine& line) { return line_view(game, line); })},
       {"verdict", word_for(report.verdict)},
       {"shortest", report.shortest}});
}

JsonOut judgement(const Game& game, const SearchLine& best, const SearchLine& played) {
  const std::vector<int> shares = shares_of(game, played);
  const int loss = std::max(0, shares_of(game, best)[game.seat_to_move()] - shares[game.seat_to_move()]);
  return JsonOut::object({{"shares", JsonOut::list_of(shares, JsonOut::thousandths)},
                          {"loss", JsonOut::thousandths(loss)},
                          {"nag", view::nag_for(loss / 1000.0, best.mate > 0 && played.mate <= 0)}});
}

}  // namespace

Search::Search(std::string_view text) {
  const Request request(text);
  game_ = request.position();
  options_.movetime = std::clamp(request.number("milliseconds", 1000), 0, kMostSearchMilliseconds) / 1000.0;
  options_.multipv = std::clamp(request.number("lines", 1), 1, kMostShownLines);
  options_.skill = request.number("skill", kFullSkill);
  options_.seed = request.seed();
  if (request.has("mate")) options_.mate = request.number("mate", 1);
  // The choice is judged before its dice are rolled.
  judged_ = without_rolls(*game_, request.text("judge", ""));
  if (!judged_.empty()) game_->clone()->push_turn(judged_);
}

void Search::run(Engine& engine, Control& control,
                 const std::function<void(const std::string&)>& send) const {
  // A search goes on past its time until it knows one legal turn, but a page cannot wait for ever.
  control.set_timeout(std::min(control.timeout(), kMostSearchMilliseconds / 1000.0 + kVerdictSeconds));
  const SearchReport report = engine.search(*game_, options_, control, [&](const SearchReport& so_far) {
    if (judged_.empty()) send(report_view(*game_, so_far, false).text());
  });
  JsonOut last = report_view(*game_, report, true);
  if (!judged_.empty() && !report.lines.empty()) {
    const SearchLine& best = report.lines[0];
    SearchOptions only = options_;
    only.only = {judged_};
    control.start_clock();
    const bool is_best = records::is_same_choice(*game_, best.turns[0], judged_);
    last.add("judged",
             judgement(*game_, best, is_best ? best : engine.search(*game_, only, control).lines.at(0)));
  }
  send(last.text());
}

}  // namespace pyboard::questions
