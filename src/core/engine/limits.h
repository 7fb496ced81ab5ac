// The one form in which a search's limits cross a border: JSON, with Python's names and units.
#pragma once

#include "base/fields.h"
#include "game/search.h"

namespace pyboard {

// Throws for a name that it does not know. With no limit and without `infinite`, a search takes one second.
PYBOARD_EXPORT SearchOptions limits_from(const Fields& given);
// The same, for a caller with a default of its own.
PYBOARD_EXPORT SearchOptions limits_without_default(const Fields& given);

// For a search with so many times the effort.
SearchOptions scaled(SearchOptions options, double factor);

}  // namespace pyboard
