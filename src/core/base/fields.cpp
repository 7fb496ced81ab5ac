#include "base/fields.h"

#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace pyboard {

namespace {

using JsonKind = Json::Kind;

[[noreturn]] void throw_wrong_kind(std::string_view name, std::string_view what) {
  throw Error(Fault::kArgument, std::string(name).append(" must be ").append(what));
}

bool is_whole(std::string_view literal) {
  return whole_number(literal.substr(literal.starts_with('-') ? 1 : 0)).has_value();
}

int whole_in(const Json& json, std::string_view name) {
  if (json.kind != JsonKind::kLiteral || !is_whole(json.text)) throw_wrong_kind(name, "a whole number");
  return json.integer();
}

// The C library's own reader heeds the locale, and not every C++ library has one that does not.
double real_in(const Json& json, std::string_view name) {
  Scanner in(json.text);
  const double sign = in.take("-") ? -1 : 1;
  if (json.kind != JsonKind::kLiteral || !is_digit(in.peek())) throw_wrong_kind(name, "a number");
  double digits = 0;
  int power = 0;
  while (const std::optional<int> digit = in.take_between('0', '9')) digits = 10 * digits + *digit;
  for (in.take("."); is_digit(in.peek()); --power)
    digits = 10 * digits + in.take_between('0', '9').value_or(0);
  if (in.take_one_of("eE")) {
    const int direction = in.take_one_of("+-") == 1 ? -1 : 1;
    power += direction * in.take_number().value_or(0);
  }
  if (!in.done()) throw_wrong_kind(name, "a number");
  return sign * (power < 0 ? digits / std::pow(10.0, -power) : digits * std::pow(10.0, power));
}

}  // namespace

Json parse_request(std::string_view text) {
  if (text.size() > kMaxTextBytes) throw Error(Fault::kLimit, "the request is past the limit of 16 MiB");
  try {
    Json json = parse_json(text);
    if (json.kind != JsonKind::kObject) throw_wrong_kind("the request", "a JSON object");
    return json;
  } catch (const Finding& finding) {
    throw_wrong_kind("the request", "a JSON object: " + finding.cause());
  }
}

Fields::Fields(const Json& object) : json_(object) {
  if (object.kind != JsonKind::kObject)
    throw_wrong_kind(object.key.empty() ? "each item" : object.key, "an object");
}

const Json& Fields::field(std::string_view name, JsonKind kind, std::string_view what) const {
  const Json* found = json_.find(name);
  if (found == nullptr || found->kind != kind) throw_wrong_kind(name, what);
  return *found;
}

const std::vector<Json>& Fields::items(std::string_view name) const {
  static const std::vector<Json> none;
  return has(name) ? field(name, JsonKind::kList, "a list").items : none;
}

std::string Fields::text(std::string_view name) const {
  return field(name, JsonKind::kString, "a string").text;
}

int Fields::number(std::string_view name, int otherwise) const {
  return has(name) ? whole_in(json_[name], name) : otherwise;
}

double Fields::real(std::string_view name) const {
  return real_in(field(name, JsonKind::kLiteral, "a number"), name);
}

std::uint64_t Fields::seed() const {
  if (!has("seed")) return 0;
  const std::string& literal = json_["seed"].text;
  if (!is_whole(literal)) throw_wrong_kind("seed", "a whole number");
  std::uint64_t value = 0;
  for (const char digit : literal) value = digit == '-' ? 0 : 10 * value + static_cast<unsigned>(digit - '0');
  return literal.starts_with('-') ? 0 - value : value;
}

Fields Fields::object(std::string_view name) const { return field(name, JsonKind::kObject, "an object"); }

bool Fields::flag(std::string_view name) const {
  if (!has(name)) return false;
  const std::string& word = field(name, JsonKind::kLiteral, "true or false").text;
  if (word != "true" && word != "false") throw_wrong_kind(name, "true or false");
  return word == "true";
}

std::vector<std::string> Fields::texts(std::string_view name) const {
  std::vector<std::string> values;
  for (const Json& item : items(name)) {
    if (item.kind != JsonKind::kString) throw_wrong_kind(name, "strings");
    values.push_back(item.text);
  }
  return values;
}

std::vector<int> Fields::numbers(std::string_view name) const {
  std::vector<int> values;
  for (const Json& item : items(name)) values.push_back(whole_in(item, "each of " + std::string(name)));
  return values;
}

std::vector<double> Fields::reals(std::string_view name) const {
  std::vector<double> values;
  for (const Json& item : items(name)) values.push_back(real_in(item, "each of " + std::string(name)));
  return values;
}

std::vector<Fields> Fields::objects(std::string_view name) const {
  return {items(name).begin(), items(name).end()};
}

std::vector<std::pair<std::string, std::string>> Fields::pairs(std::string_view name) const {
  std::vector<std::pair<std::string, std::string>> values;
  if (!has(name)) return values;
  for (const Json& member : object(name).json().items) {
    if (member.kind == JsonKind::kList || member.kind == JsonKind::kObject) throw_wrong_kind(name, "strings");
    values.emplace_back(member.key, member.text);
  }
  return values;
}

}  // namespace pyboard
