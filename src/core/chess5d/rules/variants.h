// The built-in start positions.
#pragma once

#include <span>
#include <string_view>

#include "base/export.h"

namespace pyboard {

struct Variant {
  std::string_view name, other_names, fen;  // 5DPGN's numbering; "; " separates names
  bool confirmed = false;                   // by two independent sources
  std::string_view description;
};

PYBOARD_EXPORT std::span<const Variant> variants();
// Ignores letter case, spaces and punctuation.
const Variant* variant_named(std::string_view name);
// The same, but it throws for an unknown name.
PYBOARD_EXPORT const Variant& find_variant(std::string_view name);

}  // namespace pyboard
