#include "records/escapes.h"

#include "base/text.h"
#include "records/shapes.h"

namespace pyboard::records {

namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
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

void append_code(std::string& text, char32_t code) {
  text += "\\u";
  for (int shift = 12; shift >= 0; shift -= 4) text += kHexDigits[code >> shift & 15];
}

std::optional<char32_t> code_at(std::string_view text) {
  if (text.size() < kCodeSize || text[0] != 'u') return std::nullopt;
  char32_t code = 0;
  for (const char digit : text.substr(1, kCodeSize - 1)) {
    const std::size_t value = kHexDigits.find(to_lower(digit));
    if (value == std::string_view::npos) return std::nullopt;
    code = code << 4 | static_cast<char32_t>(value);
  }
  return code;
}

std::string escape_comment(std::string_view text) {
  std::string escaped;
  char32_t before = 0;
  for_each_character(text, [&](char32_t c, std::string_view rest) {
    const bool would_be_trimmed = is_space(c) && (escaped.empty() || rest.empty());
    // A comment before the first move must not pass for JSON, nor a line of one for a game's start.
    const bool would_mislead =
        (before == '\n' && c == '[' && Cursor(text, text.size() - rest.size() - 1).sees(head_start)) ||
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
