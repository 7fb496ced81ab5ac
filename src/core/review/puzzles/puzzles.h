// Puzzles: finding them in games, and judging a person's try at one.
#pragma once

#include "base/json_out.h"
#include "engine/engine.h"
#include "records/record.h"

namespace pyboard::review {

// Each is a position of the main line with a shortest mate within `turns`, and with one idea among its keys.
// A mate gives one puzzle, and not one for each of its turns. `nodes` is for each position.
PYBOARD_EXPORT std::vector<records::Record> find_puzzles(const records::Record& game, int turns,
                                                         std::uint64_t nodes, Engine& engine,
                                                         Control& control);

// Of a turn that should mate within `turns`. The answer has the `verdict`, and for any turn that is proved to
// mate, even a little later, the `mate` and the best `defence`.
JsonOut judge_attempt(const Game& game, const std::string& turn, int turns, const SearchOptions& limits,
                      Engine& engine, Control& control);

}  // namespace pyboard::review
