// Our own JSON of a game. docs/formats.md lists the fields.
#pragma once

#include "base/json_out.h"
#include "records/record.h"

namespace pyboard::records {

inline constexpr int kJsonVersion = 1;

PYBOARD_EXPORT JsonOut json_of(const Record& record);
// One node, with the numbers of its neighbours.
PYBOARD_EXPORT JsonOut json_of_node(const Record& record, int node);

// Each throws a Finding.
void check_json_version(const Json& json);
// To spell a turn can take long, so a caller that wrote the JSON itself `keeps_spelling`.
Record record_in(const Json& json, bool keeps_spelling = false);
// Takes whichever of the fields with a turn's notes it has, or none of them.
void set_notes(Node& node, const Json& json);

}  // namespace pyboard::records
