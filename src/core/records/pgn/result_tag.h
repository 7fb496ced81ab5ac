// The comment tag that gives the result of a line which is not the game as played, as in
// [%result 0-1,time forfeit].
#pragma once

#include "records/record.h"

namespace pyboard::records {

std::string result_tag(const GameEnd& ending);
// Takes the tag out of a comment that still has its escapes.
std::optional<GameEnd> take_result_tag(std::string& comment);

}  // namespace pyboard::records
