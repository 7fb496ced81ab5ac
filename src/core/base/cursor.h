// A place in a text that may be only the start of a file. It is copied to look ahead.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/unicode.h"

namespace pyboard {

inline constexpr std::u32string_view kQuotes = U"\"“”„″";

constexpr bool is_one_of(char32_t c, std::u32string_view choices) {
  return choices.find(c) != std::u32string_view::npos;
}
constexpr bool is_numeral(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_blank(char32_t c) {
  return is_space(c) || c == 0 || c == 0x1a || c == 0x200b || c == 0xfeff;
}
constexpr bool is_figurine(char32_t c) { return c >= U'♔' && c <= U'♟'; }
// Of the characters beyond ASCII, all but the common punctuation count as letters.
constexpr bool is_wordy(char32_t c) {
  return c < 0x80 ? is_letter(c) || is_numeral(c) || c == '_'
                  : c >= 0xbc && !is_blank(c) && (c < 0x2000 || c > 0x2bff);
}

// A `take` that fails consumes nothing.
class Cursor {
 public:
  static constexpr char32_t kEnd = 0x110000;

  // `saw_end`, if given, is set when this or a copy looks past the text: more of it might change the answer.
  explicit Cursor(std::string_view text, std::size_t place = 0, bool* saw_end = nullptr)
      : text_(text), place_(place), saw_end_(saw_end) {}

  std::size_t place() const { return place_; }
  Cursor at(std::size_t place) const { return Cursor(text_, place, saw_end_); }
  std::string_view since(std::size_t start) const { return text_.substr(start, place_ - start); }
  // A byte-order mark begins a file, wherever that has been pasted.
  bool starts_line() const {
    return place_ == 0 || since(0).ends_with('\n') || since(0).ends_with(kByteOrderMark);
  }

  char32_t peek() const {
    if (place_ == text_.size()) {
      if (saw_end_ != nullptr) *saw_end_ = true;
      return kEnd;
    }
    const auto byte = static_cast<unsigned char>(text_[place_]);
    return byte < 0x80 ? byte : first_character(text_.substr(place_)).code;
  }
  bool done() const { return peek() == kEnd; }
  // Requires a character.
  void advance() {
    place_ +=
        static_cast<unsigned char>(text_[place_]) < 0x80 ? 1 : first_character(text_.substr(place_)).size;
  }

  template <class Test>
  bool take_if(Test test) {
    const char32_t c = peek();
    if (c == kEnd || !test(c)) return false;
    advance();
    return true;
  }
  bool take(char32_t wanted) {
    return take_if([wanted](char32_t c) { return c == wanted; });
  }
  bool take_any(std::u32string_view choices) {
    return take_if([choices](char32_t c) { return is_one_of(c, choices); });
  }
  // `word` is ASCII.
  bool take_word(std::string_view word) {
    return attempt([word](Cursor& in) {
      return std::ranges::all_of(word, [&](char c) { return in.take(static_cast<char32_t>(c)); });
    });
  }

  // Returns how many there were.
  template <class Test>
  std::size_t skip(Test test, std::size_t most = std::string_view::npos) {
    std::size_t count = 0;
    while (count < most && take_if(test)) ++count;
    return count;
  }
  std::size_t skip_any(std::u32string_view choices) {
    return skip([choices](char32_t c) { return is_one_of(c, choices); });
  }
  std::size_t skip_to(std::u32string_view stops) {
    return skip([stops](char32_t c) { return !is_one_of(c, stops); });
  }
  bool take_digits() { return skip(is_numeral) > 0; }

  // Moves on only if `read(cursor)` returns true.
  template <class Read>
  bool attempt(Read read) {
    Cursor trial = *this;
    if (!read(trial)) return false;
    place_ = trial.place_;
    return true;
  }
  template <class Read>
  bool sees(Read read) const {
    Cursor trial = *this;
    return read(trial);
  }

 private:
  std::string_view text_;
  std::size_t place_;
  bool* saw_end_;
};

inline std::string_view trimmed(std::string_view text) {
  Cursor in(text);
  in.skip(is_space);
  const std::size_t start = in.place();
  std::string_view kept;
  for (; in.skip([](char32_t c) { return !is_space(c); }) > 0; in.skip(is_space)) kept = in.since(start);
  return kept;
}

// Typeset signs, figurines and every kind of space as their ASCII twins.
inline std::string plain_signs(std::string_view text) {
  std::string plain;
  for_each_character(text, [&](char32_t c, std::string_view /*rest*/) {
    // These ask for a figurine as text or as an emoji.
    if (c == 0xfe0e || c == 0xfe0f) return;
    if (is_figurine(c)) c = U"KQRBNP"[(c - U'♔') % 6];
    append_character(plain, is_one_of(c, U"−–—") ? U'-' : c == U'×' ? U'x' : is_blank(c) ? U' ' : c);
  });
  return plain;
}

}  // namespace pyboard
