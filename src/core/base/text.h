// Small helpers for the notations. All are ASCII only, whatever the locale.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/unicode.h"

namespace pyboard {

inline constexpr std::string_view kBlanks = " \t\r\n";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + 'a' - 'A') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c + 'A' - 'a') : c; }

// Letters and digits alone, in lower case, for comparing names.
inline std::string folded(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (is_digit(c) || is_lower(to_lower(c))) result += to_lower(c);
  }
  return result;
}

inline std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

inline bool equal_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

// Users' text as an error shows it: short, and on one line.
inline std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  std::string result = "'";
  for_each_character(text.substr(0, kLongest), [&](char32_t c, std::string_view /*rest*/) {
    append_character(result, is_control(c) ? U'?' : c);
  });
  return result + (text.size() > kLongest ? "...'" : "'");
}

// The non-empty runs between separators.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators = kBlanks) {
  std::vector<std::string_view> words;
  std::size_t begin = text.find_first_not_of(separators);
  while (begin != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, begin);
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return words;
}

// Every field between separators, empty ones too.
inline std::vector<std::string_view> fields(std::string_view text, char separator) {
  std::vector<std::string_view> result;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    result.push_back(text.substr(0, end));
    if (end != std::string_view::npos) text.remove_prefix(end + 1);
  }
  return result;
}

template <class Words>
std::string join(const Words& words, std::string_view separator) {
  std::string result;
  std::string_view gap;
  for (const auto& word : words) {
    result.append(gap).append(word);
    gap = separator;
  }
  return result;
}

// Adds `more` to a text, with a gap where both have something.
inline void append_words(std::string& text, std::string_view more, std::string_view gap = " ") {
  text.append(text.empty() || more.empty() ? "" : gap).append(more);
}

// Reads a text from left to right. A `take` that fails consumes nothing.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  bool take(std::string_view prefix) {
    const bool found = rest_.starts_with(prefix);
    if (found) rest_.remove_prefix(prefix.size());
    return found;
  }

  // The distance of the next character from `first`.
  std::optional<int> take_between(char first, char last) {
    const char c = peek();
    if (done() || c < first || c > last) return std::nullopt;
    rest_.remove_prefix(1);
    return c - first;
  }

  // The place of the next character in `choices`.
  std::optional<int> take_one_of(std::string_view choices) {
    const std::size_t index = choices.find(peek());
    if (index == std::string_view::npos) return std::nullopt;
    rest_.remove_prefix(1);
    return static_cast<int>(index);
  }

  void skip(std::string_view characters) {
    while (take_one_of(characters)) {
    }
  }

  // Digits. A huge number saturates, so that the caller's own limit names the fault.
  std::optional<int> take_number() {
    constexpr int kHuge = 100'000'000;
    if (!is_digit(peek())) return std::nullopt;
    int value = 0;
    while (const auto digit = take_between('0', '9')) value = std::min(value * 10 + *digit, kHuge);
    return value;
  }

 private:
  std::string_view rest_;
};

inline std::optional<int> whole_number(std::string_view text) {
  Scanner scanner(text);
  const std::optional<int> value = scanner.take_number();
  return scanner.done() ? value : std::nullopt;
}

}  // namespace pyboard
