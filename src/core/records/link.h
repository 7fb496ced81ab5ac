// The share links of chessin5d.net, which hold a whole game. Nothing is fetched.
#pragma once

#include "records/game_text.h"

namespace pyboard::records {

bool is_share_link(std::string_view word);
std::string text_of_link(const Token& link);

}  // namespace pyboard::records
