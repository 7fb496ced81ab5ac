// 5DUCI's spelling of moves, which needs no position.
#pragma once

#include <span>
#include <string>

#include "base/export.h"
#include "chess5d/rules/move.h"

namespace pyboard {

PYBOARD_EXPORT std::string to_text(Place place);
PYBOARD_EXPORT std::string to_text(const Move5d& move);
PYBOARD_EXPORT std::string to_text(std::span<const Move5d> turn);
// Only a file's numbering of an even game has a timeline -0, so a move that names it is read in that one.
PYBOARD_EXPORT Move5d parse_move5d(std::string_view text, bool is_even);

}  // namespace pyboard
