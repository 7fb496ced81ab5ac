#include "questions/request.h"

#include "base/text.h"
#include "engine/open.h"

namespace pyboard::questions {

namespace {

using Kind = records::Json::Kind;

[[noreturn]] void throw_wrong_kind(std::string_view name, std::string_view what) {
  throw Error(Fault::kArgument, std::string("the request's ").append(name).append(" must be ").append(what));
}

}  // namespace

Request::Request(std::string_view json) {
  if (json.size() > kMaxTextBytes) throw Error(Fault::kLimit, "the request is past the limit of 16 MiB");
  try {
    json_ = records::parse_json({json});
  } catch (const records::Finding& finding) {
    throw Error(Fault::kArgument, "the request must be a JSON object: " + finding.cause());
  }
  if (json_.kind != Kind::kObject) throw Error(Fault::kArgument, "the request must be a JSON object");
}

const records::Json& Request::field(std::string_view name, Kind kind, std::string_view what) const {
  const records::Json* found = json_.find(name);
  if (found == nullptr || found->kind != kind) throw_wrong_kind(name, what);
  return *found;
}

std::string Request::text(std::string_view name) const { return field(name, Kind::kString, "a string").text; }

const std::string& Request::digits(std::string_view name) const {
  const std::string& literal = field(name, Kind::kLiteral, "a whole number").text;
  if (!whole_number(std::string_view(literal).substr(literal.starts_with('-') ? 1 : 0)))
    throw_wrong_kind(name, "a whole number");
  return literal;
}

int Request::number(std::string_view name, int otherwise) const {
  return has(name) && !digits(name).empty() ? json_[name].integer() : otherwise;
}

std::uint64_t Request::seed() const {
  if (!has("seed")) return 0;
  const std::string& literal = digits("seed");
  std::uint64_t value = 0;
  for (const char digit : literal) value = digit == '-' ? 0 : 10 * value + static_cast<unsigned>(digit - '0');
  return literal.starts_with('-') ? 0 - value : value;
}

std::vector<std::string> Request::texts(std::string_view name) const {
  std::vector<std::string> values;
  if (!has(name)) return values;
  for (const records::Json& item : field(name, Kind::kList, "a list").items) {
    if (item.kind != Kind::kString) throw_wrong_kind(name, "strings");
    values.push_back(item.text);
  }
  return values;
}

std::vector<std::pair<std::string, std::string>> Request::pairs(std::string_view name) const {
  std::vector<std::pair<std::string, std::string>> values;
  if (!has(name)) return values;
  for (const records::Json& member : field(name, Kind::kObject, "an object").items) {
    if (member.kind == Kind::kList || member.kind == Kind::kObject) throw_wrong_kind(name, "strings");
    values.emplace_back(member.key, member.text);
  }
  return values;
}

std::unique_ptr<Game> Request::start() const {
  require_playable(text("game"));
  return open_game(text("game"), text("start"), seed());
}

std::unique_ptr<Game> Request::position() const {
  std::unique_ptr<Game> game = start();
  for (const std::string& word : texts("words")) game->push(word);
  return game;
}

void require_playable(std::string_view game) {
  if (game != "chess5d" && game != "gype")
    throw Error(Fault::kArgument,
                "this board plays 5D chess and Table Gype. For orthodox chess, attach any chess GUI");
}

}  // namespace pyboard::questions
