// The symbols with which books and chess programs assess a position, such as "+=" and "±".
#pragma once

#include "base/cursor.h"

namespace pyboard::records {

// One of the forms of records/tokens/shapes.h.
bool assessment(Cursor& in);
// Requires a text that `assessment` takes.
int nag_of_assessment(std::string_view symbol);
// "With the idea", "better is" and their like speak of the move that follows them.
constexpr bool stands_before_its_move(int nag) { return nag >= 140 && nag <= 145; }

}  // namespace pyboard::records
