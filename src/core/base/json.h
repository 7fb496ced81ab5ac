// JSON as people save it: it may have comments, and commas before a closing bracket.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/cursor.h"
#include "base/export.h"
#include "base/finding.h"

namespace pyboard {

// Each accessor throws a Finding where the value is of another kind.
struct PYBOARD_EXPORT Json {
  enum class Kind : std::uint8_t { kNull, kLiteral, kString, kList, kObject };
  Kind kind = Kind::kNull;
  std::uint32_t at = 0;
  std::string key = {};  // in the object that holds it
  std::string text = {};
  std::vector<Json> items = {};

  const std::string& string() const;
  int integer() const;
  const std::vector<Json>& list() const;
  const std::vector<Json>& members() const;
  // Keys match in any letter case. A null counts as missing.
  const Json* find(std::string_view name) const;
  const Json& operator[](std::string_view name) const;
};

// Moves past an object, or a list of objects, by its brackets alone. One that is cut short ends with the
// text.
bool skip_json(Cursor& in);
// `at` is the place of the text in its file.
PYBOARD_EXPORT Json parse_json(std::string_view text, std::uint32_t at = 0);

// With its quotes.
PYBOARD_EXPORT std::string json_string(std::string_view text);

// JSON's \uXXXX, which game files borrow. Requires a character below 0x10000.
void append_code(std::string& text, char32_t code);
// Of the "u007b" that `text` may begin with.
std::optional<char32_t> code_at(std::string_view text);

}  // namespace pyboard
