#include "records/tokens/escapes.h"

#include "base/json.h"
#include "base/text.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

namespace {

constexpr std::size_t kCodeSize = 5;

// A backslash before one of `escapable` is dropped.
std::string unescaped(std::string_view text, std::string_view escapable) {
  std::string plain;
  for (std::size_t slash = text.find('\\'); slash != std::string_view::npos; slash = text.find('\\')) {
    plain += text.substr(0, slash);
    text.remove_prefix(slash + 1);
    if (const std::optional<char32_t> code = code_at(text)) {
      append_character(plain, *code);
      text.remove_prefix(kCodeSize);
    } else if (!text.empty() && escapable.find(text[0]) != std::string_view::npos) {
      plain += text[0];
      text.remove_prefix(1);
    } else {
      plain += '\\';
    }
  }
  return plain.append(text);
}

}  // namespace

std::string escape_comment(std::string_view text) {
  std::string escaped;
  char32_t before = 0;
  for_each_character(text, [&](char32_t c, std::string_view rest) {
    const bool would_be_trimmed = is_space(c) && (escaped.empty() || rest.empty());
    // A comment must not pass for JSON or for a result's tag, nor a line of one for a game's start.
    const bool would_mislead =
        (before == '\n' && c == '[' && Cursor(text, text.size() - rest.size() - 1).sees(head_start)) ||
        (c == '[' && rest.starts_with(kResultTag.substr(1))) ||
        (c == '"' && escaped.empty() && rest.find("\":") != std::string_view::npos);
    if (c == '{' || c == '}' || (is_control(c) && c != '\t' && c != '\n') || (c == '\\' && code_at(rest)) ||
        would_be_trimmed || would_mislead) {
      append_code(escaped, c);
    } else {
      append_character(escaped, c);
    }
    before = c;
  });
  return escaped;
}

std::string unescape_comment(std::string_view text) { return unescaped(trimmed(text), ""); }

std::string escape_header(std::string_view text) {
  std::string escaped;
  for_each_character(text, [&](char32_t c, std::string_view /*rest*/) {
    if (c == '\\' || c == '"') escaped += '\\';
    if (is_control(c) || (c != '"' && is_one_of(c, kQuotes))) {
      append_code(escaped, c);
    } else {
      append_character(escaped, c);
    }
  });
  return escaped;
}

std::string unescape_header(std::string_view text) { return unescaped(text, "\"\\"); }

}  // namespace pyboard::records
