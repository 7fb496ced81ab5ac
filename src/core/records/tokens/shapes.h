// The forms that the parts of a game file take. Each function moves the cursor past its form, and returns
// whether that was there. After a failure the cursor is anywhere, so they are for Cursor's `attempt` and
// `sees`.
#pragma once

#include "base/cursor.h"

namespace pyboard::records {

// "1.", "1b.", "1...", "/", "w.", ".." and "w1T1."
bool turn_mark(Cursor& in);
bool result(Cursor& in);
// "(>L1)", "(~T1)" and "e.p.", which say what the moves imply.
bool hint(Cursor& in);
bool code_fence(Cursor& in);
// "[pgn]", "[/code]" and their like.
bool forum_tag(Cursor& in);
// "(0T1)" and its like.
bool board_name(Cursor& in);
bool word(Cursor& in);
bool fen_block(Cursor& in);

// The rest need see only how something begins.
bool move_start(Cursor& in);
// "3+1:", of a move in Alexbay's notation.
bool alexbay_start(Cursor& in);
// Comments and slashes may come before it.
bool first_move(Cursor& in);
// Lines of prose, up to a header or a code fence.
bool title(Cursor& in);
// A header or a 5DFEN block, even if it is broken.
bool head_start(Cursor& in);
// Moves to the next line that seems to begin a game, or to the end.
bool next_game(Cursor& in);

// A chat's time stamp looks a little like a 5DFEN block.
bool is_time_stamp(std::string_view block);

}  // namespace pyboard::records
