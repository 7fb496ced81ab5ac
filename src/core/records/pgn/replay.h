// Plays a game's tokens by the rules, and grows its tree.
#pragma once

#include "records/imports/repairs.h"
#include "records/record.h"

namespace pyboard::records {

// `record` has its start. Returns the end of the main line, or throws a Finding.
std::unique_ptr<Game> replay(const GameText& text, Record& record, Warnings& warnings);

}  // namespace pyboard::records
