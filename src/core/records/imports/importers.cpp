#include "records/imports/importers.h"

#include "base/text.h"
#include "records/imports/repairs.h"
#include "records/json_form.h"
#include "records/tokens/escapes.h"
#include "records/tokens/guess.h"

namespace pyboard::records {

namespace {

void add_header(GameText& game, std::string key, std::string_view value, std::uint32_t at) {
  game.headers.push_back({game.keep(std::move(key)), game.keep(escape_header(value)), at});
}

GameText import_board(const Json& json) {
  check_json_version(json);
  const Json& position = json["position"];
  GameText game = import_position(position.string(), position.at, json["game"].string());
  for (Token& token : game.tokens) token.at = position.at;
  return game;
}

std::string place_name(const Json& place) {
  const int file = place["file"].integer();
  if (file < 1 || file > 8) throw Finding{"a file is from 1 to 8", place["file"].at};
  return '(' + std::to_string(place["timeline"].integer()) + "T" + std::to_string(place["turn"].integer()) +
         ")" + static_cast<char>('a' + file - 1) + std::to_string(place["rank"].integer());
}

// The list names no variant.
GameText import_actions(const Json& actions) {
  GameText game{.start = actions.at};
  add_header(game, "Board", "Standard", actions.at);
  add_header(game, "Mode", "5D", actions.at);
  for (const Json& action : actions.list()) {
    game.add(TokenKind::kMark, "/", action.at);
    for (const Json& move : action["moves"].list()) {
      const Json* promotion = move.find("promotion");
      const bool promotes = promotion != nullptr && !promotion->string().empty();
      game.add(TokenKind::kWord,
               place_name(move["start"]) + place_name(move["end"]) + (promotes ? "=" + promotion->text : ""),
               move.at);
    }
  }
  return game;
}

// "-0L" as 5DFEN has it.
std::string mod_line_name(const Json& timeline, bool even) {
  Scanner in(timeline.key);
  const bool negative = in.take_one_of("+-") == 1;
  const std::optional<int> size = in.take_number();
  if (!size || !in.take_one_of("Ll") || !in.done())
    throw Finding{quoted(timeline.key) + " is not a timeline: write 0L or -1L", timeline.at};
  return (*size == 0 && !even ? "" : negative ? "-" : "+") + std::to_string(*size);
}

GameText import_variant(const Json& variant) {
  GameText game{.start = variant.at};
  if (const Json* name = variant.find("Name")) add_header(game, "Event", name->string(), name->at);
  if (const Json* author = variant.find("Author")) add_header(game, "Author", author->string(), author->at);
  add_header(game, "Board", "custom", variant.at);
  const std::vector<Json>& timelines = variant["Timelines"].members();
  bool even = timelines.size() % 2 == 0;
  if (const Json* builder = variant.find("GameBuilderOverride")) {
    even = builder->string() == "GameBuilderEven";
    if (!even && builder->text != "GameBuilderOdd")
      throw Finding{"the builder is GameBuilderOdd or GameBuilderEven", builder->at};
  }
  const Json* offset = variant.find("CosmeticTurnOffset");
  const int first_turn = 1 + (offset != nullptr ? offset->integer() : 0);
  for (const Json& timeline : timelines) {
    const std::string line = mod_line_name(timeline, even);
    for (int index = 0; index < length(timeline.list()); ++index) {
      const Json& board = timeline.items[index];
      if (board.kind == Json::Kind::kNull) continue;
      if (board.string().find_first_of("[]:") != std::string::npos)
        throw Finding{"a board is only its ranks", board.at};
      const std::string block = '[' + all_unmoved(board.text) + ":" + line + ":" +
                                std::to_string(first_turn + index / 2) + (index % 2 == 0 ? ":w]" : ":b]");
      game.blocks.push_back({game.keep(block), board.at, TokenKind::kBlock});
    }
  }
  return game;
}

}  // namespace

GameText import_position(std::string_view line, std::uint32_t at, std::string_view kind) {
  GameText game{.start = at};
  std::vector<Token> words;
  Cursor in(line);
  for (in.skip(is_blank); !in.done(); in.skip(is_blank)) {
    const std::size_t start = in.place();
    in.skip([](char32_t c) { return !is_blank(c); });
    const std::string_view word = game.keep(plain_signs(in.since(start)));
    words.push_back({word, at + static_cast<std::uint32_t>(start),
                     word == "submit" ? TokenKind::kMark : TokenKind::kWord});
  }
  const auto moves = std::ranges::find(words, "moves", &Token::text);
  for (auto word = words.begin(); word != moves; ++word) {
    if (word != words.begin() || word->text != "position") game.position.append(word->text).append(" ");
  }
  if (game.position.empty()) throw Finding{"the position has no start", at};
  if (moves != words.end()) game.tokens.assign(moves + 1, words.end());
  game.game = kind.empty()
                  ? guess_game_of_position(game.position, game.tokens.empty() ? "" : game.tokens[0].text)
                  : kind;
  return game;
}

GameText import_fen(const Token& line) {
  Cursor in(line.text);
  const auto take_field = [&in] {
    in.skip(is_blank);
    const std::size_t start = in.place();
    in.skip([](char32_t c) { return !is_blank(c) && c != ';'; });
    return in.since(start);
  };
  std::string position = "fen";
  for (int field = 0; field < 4; ++field) position.append(" ").append(take_field());
  // A FEN ends with its two counters, and an EPD may give them among its operations.
  std::array<std::string, 2> counters = {"0", "1"};
  for (std::string& counter : counters) {
    const Cursor before = in;
    if (const std::string_view field = take_field(); whole_number(field)) {
      counter = field;
    } else {
      in = before;
    }
  }
  std::string moves;
  std::vector<std::string_view> notes;
  for (const std::string_view operation : split(line.text.substr(in.place()), ";")) {
    const std::string plain = plain_signs(operation);
    const std::vector<std::string_view> words = split(plain);
    if (words.size() == 2 && (words[0] == "hmvc" || words[0] == "fmvn")) {
      counters[words[0] == "hmvc" ? 0 : 1] = words[1];
    } else if (!words.empty() && words[0] == "moves") {
      moves = operation;
    } else if (!words.empty()) {
      notes.push_back(trimmed(operation));
    }
  }
  const std::string_view kind = guess_game_of_position(position, "");
  if (kind == "chess") position.append(" ").append(join(counters, " "));
  GameText game = import_position(position.append(" ").append(moves), line.at, kind);
  for (Token& token : game.tokens) token.at = line.at;
  game.tokens.insert(game.tokens.begin(), {game.keep(join(notes, "; ")), line.at, TokenKind::kNote});
  return game;
}

std::vector<Json> games_in(Json json) {
  if (json.kind == Json::Kind::kList && !json.items.empty() && json.items[0].find("moves") == nullptr)
    return std::move(json.items);
  std::vector<Json> games;
  games.push_back(std::move(json));
  return games;
}

bool is_own_game(const Json& json) {
  return json.kind == Json::Kind::kObject && json.find("version") != nullptr &&
         json.find("position") == nullptr;
}

GameText import_json(const Json& json) {
  if (json.kind == Json::Kind::kList) return import_actions(json);
  if (json.find("Timelines") != nullptr && json.find("version") == nullptr) return import_variant(json);
  if (json.find("version") != nullptr) return import_board(json);
  throw Finding{
      "this JSON is not a game of pyboard's, the moves of 5d-chess-js or a variant of the Steam mod",
      json.at};
}

}  // namespace pyboard::records
