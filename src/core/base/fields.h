// The fields of a JSON object that a caller gives. Each accessor throws for one of the wrong kind.
#pragma once

#include <cstdint>

#include "base/json.h"

namespace pyboard {

// Throws unless the text is a JSON object.
PYBOARD_EXPORT Json parse_request(std::string_view text);

class PYBOARD_EXPORT Fields {
 public:
  // `object` must outlive it.
  Fields(const Json& object);

  const Json& json() const { return json_; }
  bool has(std::string_view name) const { return json_.find(name) != nullptr; }
  std::string text(std::string_view name) const;
  std::string text(std::string_view name, std::string_view otherwise) const {
    return has(name) ? text(name) : std::string(otherwise);
  }
  int number(std::string_view name, int otherwise) const;
  double real(std::string_view name) const;
  // Modulo 2^64. It may be a string, since JavaScript has no other way to write so large a number.
  std::uint64_t seed() const;
  Fields object(std::string_view name) const;
  // These are false or empty where the field is missing.
  bool flag(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;
  std::vector<int> numbers(std::string_view name) const;
  std::vector<double> reals(std::string_view name) const;
  std::vector<Fields> objects(std::string_view name) const;
  std::vector<std::pair<std::string, std::string>> pairs(std::string_view name) const;

 private:
  const Json& field(std::string_view name, Json::Kind kind, std::string_view what) const;
  const std::vector<Json>& items(std::string_view name) const;

  const Json& json_;
};

}  // namespace pyboard
