#include "engine/reports.h"

#include "search/score.h"

namespace pyboard {

std::vector<int> shares_of(const Game& game, const SearchLine& line) {
  // A race that nobody wins gives nobody anything.
  if (!line.chances.empty()) return line.chances;
  const Wdl wdl = line.wdl.value_or(Wdl{0, 1000, 0});
  std::vector<int> shares(static_cast<std::size_t>(game.seats()), wdl[2]);
  shares[game.seat_to_move()] = wdl[0];
  for (int& share : shares) share += wdl[1] / game.seats();
  return shares;
}

JsonOut line_json(const Game& game, const SearchLine& line) {
  JsonOut wdl;
  if (const std::optional<Wdl>& own = line.wdl) {
    wdl = JsonOut::object({{"win", JsonOut::thousandths((*own)[0])},
                           {"draw", JsonOut::thousandths((*own)[1])},
                           {"loss", JsonOut::thousandths((*own)[2])}});
  }
  JsonOut chances = line.chances.empty() ? JsonOut() : JsonOut::object();
  for (Seat seat{0}; seat < length(line.chances); ++seat)
    chances.add(game.seat_key(seat), JsonOut::thousandths(line.chances[seat]));
  return JsonOut::object({{"pv", line.turns},
                          {"score", line.score},
                          {"mate", number_or_null(line.mate)},
                          {"likely_mate", number_or_null(likely_mate_in(line.score))},
                          {"wdl", wdl},
                          {"chances", chances},
                          {"shares", JsonOut::list_of(shares_of(game, line), JsonOut::thousandths)}});
}

JsonOut report_json(const Game& game, const SearchReport& report,
                    const std::function<void(const SearchLine&, JsonOut&)>& add_to_line) {
  const auto whole_line = [&](const SearchLine& line) {
    JsonOut json = line_json(game, line);
    if (add_to_line) add_to_line(line, json);
    return json;
  };
  const auto step_json = [](const ProofStep& step) { return JsonOut::list({step.first, step.second}); };
  return JsonOut::object({{"depth", report.depth},
                          {"nodes", report.nodes},
                          {"seconds", JsonOut::millionths(static_cast<std::int64_t>(1e6 * report.seconds))},
                          {"lines", JsonOut::list_of(report.lines, whole_line)},
                          {"verdict", word_for(report.verdict)},
                          {"complete", report.complete},
                          {"shortest", report.shortest},
                          {"proof", JsonOut::list_of(report.proof, step_json)}});
}

}  // namespace pyboard
