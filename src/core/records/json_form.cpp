#include "records/json_form.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

JsonOut notes_json(const Notes& notes) {
  return JsonOut::object({{"comment", notes.comment}, {"nags", notes.nags}});
}

class JsonWriter {
 public:
  explicit JsonWriter(const Record& record) : record_(record), main_end_(record.end_of(0)) {}

  // A variation's first turn has its alternatives beside it, and not inside it.
  JsonOut line_from(int first, bool has_alternatives, int nesting) const {
    if (nesting > kMostNesting) throw_too_deep();
    JsonOut line = JsonOut::list();
    for (int number = first; number != kNoNode; number = record_.next(number)) {
      const Node& node = record_[number];
      const std::span<const int> others = std::span(record_[node.parent].variations).subspan(1);
      JsonOut turn = JsonOut::object({{"move", node.move},
                                      {"san", record_.san(number)},
                                      {"starting_comment", node.starting_comment},
                                      {"comment", node.comment},
                                      {"nags", node.nags}});
      if (!node.move_notes.empty()) turn.add("move_notes", JsonOut::list_of(node.move_notes, notes_json));
      turn.add("variations",
               lines_from(has_alternatives || number != first ? others : others.first(0), nesting));
      add_ending(number, turn, nesting);
      line.push(turn);
    }
    return line;
  }

  void add_ending(int number, JsonOut& turn, int nesting) const {
    const Node& node = record_[number];
    if (!node.ending) return;
    // The headers have the main line's.
    if (number != main_end_) {
      JsonOut ending = JsonOut::object({{"Result", node.ending->result}});
      if (!node.ending->reason.empty()) ending.add("Termination", node.ending->reason);
      turn.add("ending", ending);
    }
    if (!node.variations.empty()) turn.add("analysis", lines_from(node.variations, nesting));
  }

 private:
  JsonOut lines_from(std::span<const int> firsts, int nesting) const {
    return JsonOut::list_of(firsts, [&](int first) { return line_from(first, false, nesting + 1); });
  }

  const Record& record_;
  int main_end_;
};

// Runs `work`, and gives an error of the rules the place of a value.
template <class Work>
auto located(const Json& json, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Finding{error.what(), json.at};
  }
}

void read_notes(Notes& notes, const Json& json) {
  if (const Json* comment = json.find("comment")) notes.comment = comment->string();
  if (const Json* nags = json.find("nags")) {
    notes.nags.clear();
    for (const Json& nag : nags->list()) located(nag, [&] { notes.add_nag(nag.integer()); });
  }
}

class JsonReader {
 public:
  JsonReader(Record& record, bool keeps_spelling)
      : record_(record), game_(record.start().clone()), keeps_spelling_(keeps_spelling) {}

  void add_line(int parent, const Json& turns) {
    for (const Json& turn : turns.list()) {
      const int node = add_turn(parent, turn);
      if (const Json* variations = turn.find("variations");
          variations != nullptr && !variations->list().empty()) {
        game_->pop_turn();
        for (const Json& variation : variations->list()) add_line(parent, variation);
        game_->push_turn(record_[node].move);
      }
      add_ending(parent = node, turn);
    }
    for (std::size_t played = turns.list().size(); played > 0; --played) game_->pop_turn();
  }

  void add_ending(int node, const Json& turn) {
    if (const Json* ending = turn.find("ending");
        ending != nullptr && is_result((*ending)["Result"].string())) {
      const Json* reason = ending->find("Termination");
      record_[node].ending = {(*ending)["Result"].string(), reason != nullptr ? reason->string() : ""};
    }
    const Json* analysis = turn.find("analysis");
    if (analysis == nullptr) return;
    if (!record_[node].ending) {
      const Headers& headers = record_.headers();
      if (!is_result(headers.get("Result")))
        throw Finding{"a game with no result has no analysis after it", analysis->at};
      record_[node].ending = {std::string(headers.get("Result")), std::string(headers.get("Termination"))};
    }
    for (const Json& line : analysis->list()) add_line(node, line);
  }

 private:
  int add_turn(int parent, const Json& turn) {
    const Json& move = turn["move"];
    if (split(move.string()).empty()) throw Finding{"the turn has no move", move.at};
    located(move, [&] {
      // Dice are never rolled for a file.
      game_->has_dice() ? play_written_move(*game_, move.text, false) : play_written_turn(*game_, move.text);
    });
    const int node = record_.append(parent, game_->last_turn());
    set_notes(record_[node], turn);
    if (const Json* san = turn.find("san"); san != nullptr && keeps_spelling_)
      record_[node].san = san->string();
    return node;
  }

  Record& record_;
  std::unique_ptr<Game> game_;
  bool keeps_spelling_;
};

}  // namespace

JsonOut json_of(const Record& record) {
  const JsonWriter writer(record);
  JsonOut headers = JsonOut::object();
  for (const auto& [key, value] : record.headers().items()) headers.add(key, value);
  JsonOut json = JsonOut::object({{"version", kJsonVersion},
                                  {"game", record.start().name()},
                                  {"headers", headers},
                                  {"start", record.start().start()},
                                  {"comment", record[0].comment},
                                  {"turns", writer.line_from(record.next(0), true, 0)}});
  if (!record[0].nags.empty()) json.add("nags", record[0].nags);
  writer.add_ending(0, json, 0);
  return json;
}

JsonOut json_of_node(const Record& record, int number) {
  const Node& node = record[number];
  JsonOut json = notes_json(node);
  json.add({{"parent", node.parent},
            {"next", record.next(number)},
            {"variations", node.variations},
            {"ply", node.ply},
            {"move", node.move},
            {"starting_comment", node.starting_comment},
            {"move_notes", JsonOut::list_of(node.move_notes, notes_json)},
            {"result", text_or_null(node.ending ? node.ending->result : "")},
            {"termination", text_or_null(node.ending ? node.ending->reason : "")}});
  return json;
}

void check_json_version(const Json& json) {
  if (const Json& version = json["version"]; version.integer() != kJsonVersion)
    throw Finding{"the JSON's version " + version.text + " is unknown to this one: upgrade pyboard",
                  version.at};
}

void set_notes(Node& node, const Json& json) {
  Notes own = node;
  read_notes(own, json);
  const Json* before = json.find("starting_comment");
  std::string starting_comment = before != nullptr ? before->string() : node.starting_comment;
  if (const Json* given = json.find("move_notes")) {
    std::vector<Notes> earlier;
    for (const Json& each : given->list()) read_notes(earlier.emplace_back(), each);
    if (!earlier.empty() && earlier.size() + 1 != split(node.move).size())
      throw Finding{"move_notes needs one item for each of the turn's moves but the last", given->at};
    if (std::ranges::all_of(earlier, &Notes::empty)) earlier.clear();
    node.move_notes = std::move(earlier);
  }
  static_cast<Notes&>(node) = std::move(own);
  node.starting_comment = std::move(starting_comment);
}

Record record_in(const Json& json, bool keeps_spelling) {
  check_json_version(json);
  Headers headers;
  if (const Json* given = json.find("headers")) {
    for (const Json& header : given->members())
      located(header, [&] { headers.set(header.key, header.string()); });
  }
  Record record = located(json["start"], [&] {
    std::unique_ptr<Game> start = open_game(json["game"].string(), json["start"].string());
    if (!start->history().empty()) throw Error(Fault::kPosition, "the position is not the start of a turn");
    return Record(std::move(start), std::move(headers));
  });
  set_notes(record[0], json);
  JsonReader reader(record, keeps_spelling);
  reader.add_line(0, json["turns"]);
  reader.add_ending(0, json);
  record.anchor_result();
  return record;
}

}  // namespace pyboard::records
