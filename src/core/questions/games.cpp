// The questions about a game's turns and its file.
#include "base/text.h"
#include "engine/open.h"
#include "questions/answers.h"
#include "records/editing.h"
#include "records/reader.h"
#include "records/turns.h"
#include "records/writer.h"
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

JsonOut answer_turns(const Request& request) {
  const std::unique_ptr<Game> game = request.start();
  JsonOut rows = JsonOut::list();
  std::vector<std::string> pending;
  int count = 0;
  for (const std::string& word : request.texts("words")) {
    ++count;
    if (word != "submit") pending.push_back(word);
    if (word != "submit" && game->name() != "gype") continue;
    const Seat seat = game->seat_to_move();
    const std::string turn = join(std::exchange(pending, {}), " ");
    rows.push(JsonOut::object(
        {{"seat", seat}, {"text", records::play_and_spell(*game, turn)}, {"end", count}, {"move", turn}}));
  }
  return JsonOut::object({{"turns", rows}});
}

JsonOut answer_turn(const Request& request) {
  const std::unique_ptr<Game> game = request.position();
  const std::vector<std::string> known = request.texts("known");
  const std::string turn = request.text("move");
  records::FoundTurn found = records::find_turn(*game, turn, known);
  // A choice that was made before keeps the roll that it had.
  for (int index = 0; index < length(known) && found.index < 0 && turn.find('=') == std::string::npos;
       ++index) {
    if (records::is_same_choice(*game, known[index], found.move)) found = {known[index], index};
  }
  JsonOut answer = JsonOut::object(
      {{"move", found.move}, {"san", records::play_and_spell(*game, found.move)}, {"known", found.index}});
  const std::optional<Verdict> verdict = timely_verdict(*game);
  answer.add("result", view::text_or_null(verdict && !verdict->rule.empty()
                                              ? view::result_text(game->seats(), verdict->winner)
                                              : ""));
  return answer;
}

JsonOut answer_record(const Request& request) {
  records::Record record = records::record_from(*request.position());
  for (const auto& [key, value] : request.pairs("headers")) record.headers.set(key, value);
  const std::vector<std::string> comments = request.texts("comments");
  for (int node = 1; node < length(record.nodes) && node <= length(comments); ++node)
    record.nodes[node].comment = comments[node - 1];
  const std::unique_ptr<Game> end = records::position_at(record, length(record.nodes) - 1);
  if (const std::optional<Verdict> verdict = timely_verdict(*end); verdict && !verdict->rule.empty())
    record.headers.set("Result", view::result_text(end->seats(), verdict->winner));
  return JsonOut::object({{"text", records::write_pgn(record, false)}});
}

JsonOut answer_load(std::string_view file) {
  return described_or_refused(first_game_of(file), [](const records::ReadGame& read) {
    JsonOut headers = JsonOut::object();
    for (const auto& [key, value] : read.record.headers.items()) headers.add(key, value);
    JsonOut comments = JsonOut::list();
    const std::vector<records::Node>& nodes = read.record.nodes;
    for (int node = 0; !nodes[node].variations.empty(); node = nodes[node].variations[0])
      comments.push(nodes[nodes[node].variations[0]].comment);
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
      return JsonOut::object({{"record", JsonOut::raw(records::write_json(read.record))}});
    }));
  }
  return JsonOut::object({{"games", games}});
}

JsonOut answer_write(std::string_view file) {
  return described_or_refused(first_game_of(file), [](const records::ReadGame& read) {
    return JsonOut::object({{"text", records::write_pgn(read.record, false)}});
  });
}

}  // namespace pyboard::questions
