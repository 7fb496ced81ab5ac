// A record's headers, in their order. Keys match in any letter case.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/export.h"

namespace pyboard::records {

// A well-known key in its usual spelling, and any other as it is. Throws for one that no file could hold.
std::string header_name(std::string_view key);

class PYBOARD_EXPORT Headers {
 public:
  using Items = std::vector<std::pair<std::string, std::string>>;

  const Items& items() const { return items_; }
  bool has(std::string_view key) const { return find(key) != nullptr; }
  std::string_view get(std::string_view key, std::string_view otherwise = "") const {
    const std::string* value = find(key);
    return value != nullptr ? std::string_view(*value) : otherwise;
  }

  void set(std::string_view key, std::string value);
  void set_default(std::string_view key, std::string value) {
    if (!has(key)) set(key, std::move(value));
  }
  void erase(std::string_view key);

 private:
  const std::string* find(std::string_view key) const;

  Items items_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace pyboard::records
