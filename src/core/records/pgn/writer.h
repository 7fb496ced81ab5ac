// A record as text.
#pragma once

#include "records/record.h"

namespace pyboard::records {

// The short form is for people. The `full` one spells out every 5D move, for other programs.
PYBOARD_EXPORT std::string write_pgn(const Record& record, bool full);

}  // namespace pyboard::records
