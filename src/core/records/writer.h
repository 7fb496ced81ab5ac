// A record as text.
#pragma once

#include "records/record.h"

namespace pyboard::records {

inline constexpr int kJsonVersion = 1;

// The short form is for people. The `full` one spells out every 5D move, for other programs.
PYBOARD_EXPORT std::string write_pgn(const Record& record, bool full);
// On one line.
PYBOARD_EXPORT std::string write_json(const Record& record);

}  // namespace pyboard::records
