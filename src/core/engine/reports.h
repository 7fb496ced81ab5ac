// The one form in which a search's results cross a border. docs/frontends.md lists the fields.
#pragma once

#include "base/json_out.h"
#include "game/game.h"

namespace pyboard {

// Each seat's share of the point, in thousandths, after a line from `game`. A draw is shared out.
std::vector<int> shares_of(const Game& game, const SearchLine& line);

JsonOut line_json(const Game& game, const SearchLine& line);
// `add_to_line` may give each line more fields.
PYBOARD_EXPORT JsonOut report_json(const Game& game, const SearchReport& report,
                                   const std::function<void(const SearchLine&, JsonOut&)>& add_to_line = {});

}  // namespace pyboard
