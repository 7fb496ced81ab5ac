// JSON as people save it: it may have comments, and commas before a closing bracket.
#pragma once

#include <string>
#include <vector>

#include "base/export.h"
#include "records/game_text.h"

namespace pyboard::records {

// Each accessor throws a Finding where the value is of another kind.
struct Json {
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
PYBOARD_EXPORT Json parse_json(const Token& token);

// With its quotes.
std::string json_string(std::string_view text);

}  // namespace pyboard::records
