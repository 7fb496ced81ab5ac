#include "base/json.h"

#include "base/limits.h"
#include "base/text.h"

namespace pyboard {

namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

void skip_blanks_and_comments(Cursor& in) {
  for (in.skip(is_blank);; in.skip(is_blank)) {
    if (in.take_word("//")) {
      in.skip_to(U"\n");
    } else if (in.take_word("/*")) {
      while (!in.done() && !in.take_word("*/")) in.advance();
    } else {
      return;
    }
  }
}

bool take_after_blanks(Cursor& in, std::u32string_view choices) {
  skip_blanks_and_comments(in);
  return in.take_any(choices);
}

// Requires the opening quote to be taken.
bool skip_string(Cursor& in) {
  for (in.skip_to(U"\"\\\n"); in.take('\\'); in.skip_to(U"\"\\\n")) in.take_any(U"\"\\");
  return in.take('"');
}

bool json_start(Cursor& in) {
  const bool is_list = in.take('[');
  if (!take_after_blanks(in, U"{") || !take_after_blanks(in, U"\"")) return false;
  // Without the colon, it may be a header whose name is a brace.
  return skip_string(in) && take_after_blanks(in, U":") &&
         (is_list || take_after_blanks(in, U"\"[{-0123456789"));
}

class JsonParser {
 public:
  JsonParser(std::string_view text, std::uint32_t at) : in_(text), start_(at) {}

  Json whole() {
    Json json = value(0);
    skip_blanks_and_comments(in_);
    if (!in_.done()) fail("there is more text after the JSON");
    return json;
  }

  Json value(int depth) {
    // A variation takes three levels.
    constexpr int kMostDepth = 3 * kMostNesting + 8, kMostValues = 2'000'000;
    skip_blanks_and_comments(in_);
    if (depth > kMostDepth)
      fail("the JSON is past the limit of " + std::to_string(kMostNesting) + " levels of variations");
    if (++values_ > kMostValues) fail("the JSON is past the limit of 2,000,000 values");
    Json json{.at = here()};
    if (in_.take('[')) {
      json.kind = Json::Kind::kList;
      read_items(json, ']', depth);
    } else if (in_.take('{')) {
      json.kind = Json::Kind::kObject;
      read_items(json, '}', depth);
    } else if (in_.peek() == '"') {
      json.kind = Json::Kind::kString;
      json.text = string();
    } else {
      const std::size_t start = in_.place();
      if (in_.skip([](char32_t c) { return is_letter(c) || is_numeral(c) || is_one_of(c, U"+-."); }) == 0)
        expected("a value");
      json.text = in_.since(start);
      json.kind = json.text == "null" ? Json::Kind::kNull : Json::Kind::kLiteral;
    }
    return json;
  }

 private:
  std::uint32_t here() const { return start_ + static_cast<std::uint32_t>(in_.place()); }
  [[noreturn]] void fail(const std::string& cause) const { throw Finding{cause, here()}; }
  [[noreturn]] void expected(const std::string& what) const {
    fail(in_.done() ? "the JSON is cut short" : "the JSON should have " + what + " here");
  }

  void read_items(Json& json, char32_t closer, int depth) {
    const std::u32string_view closing(&closer, 1);
    while (!take_after_blanks(in_, closing)) {
      std::string key = closer == '}' ? string() : "";
      if (closer == '}' && !take_after_blanks(in_, U":")) expected("a colon");
      json.items.push_back(value(depth + 1));
      json.items.back().key = std::move(key);
      if (!take_after_blanks(in_, U",") && in_.peek() != closer) expected("a comma or a closing bracket");
    }
  }

  std::string string() {
    if (!in_.take('"')) expected("a key in quotes");
    const std::size_t start = in_.place();
    if (!skip_string(in_)) expected("a closing quote");
    std::string_view rest = in_.since(start);
    rest.remove_suffix(1);
    std::string text;
    for (std::size_t slash = rest.find('\\'); slash != std::string_view::npos; slash = rest.find('\\')) {
      text += rest.substr(0, slash);
      rest.remove_prefix(slash + 1);
      append_character(text, take_escape(rest));
    }
    return text.append(rest);
  }

  char32_t take_escape(std::string_view& rest) const {
    constexpr std::string_view kLetters = "\"\\/bfnrt", kMeanings = "\"\\/\b\f\n\r\t";
    if (const std::size_t index = kLetters.find(rest[0]); index != std::string_view::npos) {
      rest.remove_prefix(1);
      return static_cast<char32_t>(kMeanings[index]);
    }
    const std::optional<char32_t> code = code_at(rest);
    if (!code) fail("the string that ends here has a bad escape");
    rest.remove_prefix(5);
    const char32_t low = rest.starts_with('\\') ? code_at(rest.substr(1)).value_or(0) : 0;
    if (*code >> 10 != 0x36 || low >> 10 != 0x37) return *code;
    rest.remove_prefix(6);
    return 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
  }

  Cursor in_;
  std::uint32_t start_;
  int values_ = 0;
};

void require_kind(const Json& json, bool holds, const std::string& kind) {
  if (!holds) throw Finding{(json.key.empty() ? "this" : quoted(json.key)) + " should be " + kind, json.at};
}

}  // namespace

const std::string& Json::string() const {
  require_kind(*this, kind == Kind::kString, "a string");
  return text;
}

int Json::integer() const {
  const bool negative = text.starts_with('-');
  const std::optional<int> size = whole_number(std::string_view(text).substr(negative ? 1 : 0));
  require_kind(*this, kind == Kind::kLiteral && size, "a whole number");
  return (negative ? -1 : 1) * size.value_or(0);
}

const std::vector<Json>& Json::list() const {
  require_kind(*this, kind == Kind::kList, "a list");
  return items;
}

const std::vector<Json>& Json::members() const {
  require_kind(*this, kind == Kind::kObject, "an object");
  return items;
}

const Json* Json::find(std::string_view name) const {
  for (const Json& member : members()) {
    if (member.kind != Kind::kNull && equal_but_for_case(member.key, name)) return &member;
  }
  return nullptr;
}

const Json& Json::operator[](std::string_view name) const {
  const Json* member = find(name);
  if (member == nullptr) throw Finding{"this object has no " + quoted(name), at};
  return *member;
}

bool skip_json(Cursor& in) {
  if (!in.sees(json_start)) return false;
  in.advance();
  for (int depth = 1; depth > 0;) {
    skip_blanks_and_comments(in);
    if (in.done()) break;
    const char32_t c = in.peek();
    in.advance();
    if (c == '"') skip_string(in);
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
  }
  return true;
}

Json parse_json(std::string_view text, std::uint32_t at) { return JsonParser(text, at).whole(); }

std::string json_string(std::string_view text) {
  std::string escaped = "\"";
  for_each_character(text, [&](char32_t c, std::string_view /*rest*/) {
    if (c == '\\' || c == '"') escaped += '\\';
    is_control(c) ? append_code(escaped, c) : append_character(escaped, c);
  });
  return escaped + '"';
}

void append_code(std::string& text, char32_t code) {
  text += "\\u";
  for (int shift = 12; shift >= 0; shift -= 4) text += kHexDigits[code >> shift & 15];
}

std::optional<char32_t> code_at(std::string_view text) {
  if (text.size() <= 4 || text[0] != 'u') return std::nullopt;
  char32_t code = 0;
  for (const char digit : text.substr(1, 4)) {
    const std::size_t value = kHexDigits.find(to_lower(digit));
    if (value == std::string_view::npos) return std::nullopt;
    code = code << 4 | static_cast<char32_t>(value);
  }
  return code;
}

}  // namespace pyboard
