// The questions about a game's turns and its file.
#include "base/text.h"
#include "engine/open.h"
#include "questions/answers.h"
#include "records/json_form.h"
#include "records/pgn/reader.h"
#include "records/pgn/writer.h"
#include "records/turns.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard::questions {

namespace {

JsonOut refusal(const records::Remark& remark) {
  return JsonOut::object({{"error", remark.cause},
                          {"line", remark.line},
                          {"column", remark.column},
                          {"excerpt", remark.excerpt}});
}

// `describe` gets a good game that the board can play.
template <class Describe>
JsonOut described_or_refused(const records::ReadGame& read, Describe describe) {
  if (read.error) return refusal(*read.error);
  try {
    require_playable(read.end->name());
    JsonOut answer = describe(read);
    answer.add("warnings", JsonOut::list_of(read.warnings, [](const records::Remark& each) {
                 return "line " + std::to_string(each.line) + ": " + each.cause;
               }));
    return answer;
  } catch (const Error& error) {
    return refusal({error.what()});
  }
}

records::ReadGame first_game_of(std::string_view file) {
  return records::Reader(file, {}).next().value_or(records::ReadGame{records::Remark()});
}

}  // namespace

JsonOut answer_turns(const Fields& request) {
  const std::unique_ptr<Game> game = start_in(request);
  JsonOut rows = JsonOut::list();
  std::vector<std::string> pending;
  int count = 0;
  for (const std::string& word : request.texts("words")) {
    ++count;
    if (word != "submit") pending.push_back(word);
    if (word != "submit" && game->has_long_turns()) continue;
    const Seat seat = game->seat_to_move();
    const std::string turn = join(std::exchange(pending, {}), " ");
    rows.push(JsonOut::object(
        {{"seat", seat}, {"text", records::play_and_spell(*game, turn)}, {"end", count}, {"move", turn}}));
  }
  return JsonOut::object({{"turns", rows}});
}

JsonOut answer_turn(const Fields& request) {
  const std::unique_ptr<Game> game = position_in(request);
  const std::vector<std::string> known = request.texts("known");
  const records::FoundTurn found = records::find_turn(*game, request.text("move"), known, true);
  const std::string& move = found.index >= 0 && game->has_dice() ? known[found.index] : found.move;
  JsonOut answer = JsonOut::object(
      {{"move", move}, {"san", records::play_and_spell(*game, move)}, {"known", found.index}});
  const std::optional<Verdict> verdict = view::timely_verdict(*game);
  answer.add("result", text_or_null(verdict && !verdict->rule.empty()
                                        ? view::result_text(game->seats(), verdict->winner)
                                        : ""));
  return answer;
}

JsonOut answer_record(const Fields& request) {
  records::Record record = records::record_from(*position_in(request));
  for (const auto& [key, value] : request.pairs("headers")) record.set_header(key, value);
  const std::vector<std::string> comments = request.texts("comments");
  const int last = record.end_of(0);
  for (int node = 1; node <= last && node <= length(comments); ++node)
    record[node].comment = comments[node - 1];
  const Game& end = record.position_at(last);
  if (const std::optional<Verdict> verdict = view::timely_verdict(end); verdict && !verdict->rule.empty())
    record.set_header("Result", view::result_text(end.seats(), verdict->winner));
  return JsonOut::object({{"text", records::write_pgn(record, false)}});
}

JsonOut answer_load(std::string_view file) {
  return described_or_refused(first_game_of(file), [](const records::ReadGame& read) {
    JsonOut headers = JsonOut::object();
    for (const auto& [key, value] : read.record->headers().items()) headers.add(key, value);
    JsonOut comments = JsonOut::list();
    for (const int node : read.record->line_after(0)) comments.push((*read.record)[node].comment);
    JsonOut answer = saved(*read.end, headers);
    answer.add("comments", comments);
    return answer;
  });
}

JsonOut answer_read(std::string_view file) {
  records::Reader reader(file, {});
  JsonOut games = JsonOut::list();
  while (const std::optional<records::ReadGame> next = reader.next()) {
    games.push(described_or_refused(*next, [](const records::ReadGame& read) {
      return JsonOut::object({{"record", records::json_of(*read.record)}});
    }));
  }
  return JsonOut::object({{"games", games}});
}

JsonOut answer_write(std::string_view file) {
  return described_or_refused(first_game_of(file), [](const records::ReadGame& read) {
    return JsonOut::object({{"text", records::write_pgn(*read.record, false)}});
  });
}

}  // namespace pyboard::questions
