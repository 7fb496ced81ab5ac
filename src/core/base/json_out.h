// A JSON value, as text on one line.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "base/index.h"
#include "base/json.h"

namespace pyboard {

class JsonOut {
 public:
  using Member = std::pair<std::string_view, JsonOut>;

  JsonOut(std::nullptr_t = nullptr) : text_("null") {}
  JsonOut(bool value) : text_(value ? "true" : "false") {}
  template <std::integral Number>
  JsonOut(Number value) : text_(std::to_string(value)) {}
  template <class Kind, class Storage>
  JsonOut(Index<Kind, Storage> value) : JsonOut(static_cast<int>(value)) {}
  JsonOut(std::string_view value) : text_(json_string(value)) {}
  JsonOut(const std::string& value) : JsonOut(std::string_view(value)) {}
  JsonOut(const char* value) : JsonOut(std::string_view(value)) {}
  template <class Value>
  JsonOut(const std::optional<Value>& value) : JsonOut(value ? JsonOut(*value) : JsonOut()) {}
  template <class Item>
  JsonOut(const std::vector<Item>& items) : text_("[]") {
    for (const Item& item : items) push(item);
  }

  static JsonOut raw(std::string text) {
    JsonOut value;
    value.text_ = std::move(text);
    return value;
  }
  // No locale can change how these are written.
  static JsonOut thousandths(int count) {
    const int size = count < 0 ? -count : count;
    return raw(std::string(count < 0 ? "-" : "")
                   .append(std::to_string(size / 1000))
                   .append(".")
                   .append(std::to_string(1000 + size % 1000), 1));
  }
  // Requires a count that is not negative.
  static JsonOut millionths(std::int64_t count) {
    return raw(std::to_string(count / 1'000'000)
                   .append(".")
                   .append(std::to_string(1'000'000 + count % 1'000'000), 1));
  }
  static JsonOut list(std::initializer_list<JsonOut> items = {}) { return std::vector<JsonOut>(items); }
  template <class Items, class Convert>
  static JsonOut list_of(const Items& items, Convert convert) {
    JsonOut value = list();
    for (const auto& item : items) value.push(convert(item));
    return value;
  }
  static JsonOut object(std::initializer_list<Member> members = {}) {
    JsonOut value = raw("{}");
    value.add(members);
    return value;
  }

  // To a list.
  void push(const JsonOut& item) { insert(item.text_); }
  // To an object.
  void add(std::string_view key, const JsonOut& value) {
    insert(json_string(key).append(": ").append(value.text_));
  }
  void add(std::initializer_list<Member> members) {
    for (const auto& [key, value] : members) add(key, value);
  }

  const std::string& text() const { return text_; }

 private:
  void insert(const std::string& part) {
    const char closer = text_.back();
    text_.pop_back();
    text_.append(text_.size() > 1 ? ", " : "").append(part) += closer;
  }

  std::string text_;
};

inline JsonOut number_or_null(int number) { return number == 0 ? JsonOut() : JsonOut(number); }
inline JsonOut text_or_null(std::string_view text) { return text.empty() ? JsonOut() : JsonOut(text); }

}  // namespace pyboard
