// UTF-8, in which a lone surrogate is a character like any other.
#pragma once

#include <string>
#include <string_view>

namespace pyboard {

inline constexpr char32_t kReplacement = 0xfffd;
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }
constexpr bool is_surrogate(char32_t c) { return c >= 0xd800 && c <= 0xdfff; }

constexpr bool is_space(char32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r') || (c >= 0x1c && c <= 0x1f);
  return (c >= 0x2000 && c <= 0x200a) ||
         std::u32string_view(U"\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000").find(c) !=
             std::u32string_view::npos;
}

// It could steer a terminal, break a line or reorder the text around it.
constexpr bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || is_surrogate(c);
}

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes
  bool valid = true;
};

// Requires a text that is not empty. A bad byte is a kReplacement of its own.
constexpr Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  constexpr Character kBad{kReplacement, 1, false};
  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) return kBad;
  char32_t code = lead & (0x7fU >> size);
  for (std::size_t index = 1; index < size; ++index) {
    if (!is_continuation(text[index])) return kBad;
    code = code << 6 | (static_cast<unsigned char>(text[index]) & 0x3fU);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10ffff ? kBad : Character{code, size};
}

inline void append_character(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | code >> 6 * more);
  for (int left = more - 1; left >= 0; --left) text += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
}

// Calls `visit(character, the text after it)`.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    text.remove_prefix(character.size);
    visit(character.code, text);
  }
}

}  // namespace pyboard
