// Share links, which hold a whole game: our own page's, and those of chessin5d.net. Nothing is fetched.
#pragma once

#include "base/export.h"
#include "records/tokens/game_text.h"

namespace pyboard::records {

// Our links are deflated, and every language has a library for that. It has the form of zlib's `uncompress`.
using Inflater = int (*)(unsigned char* out, unsigned long* size, const unsigned char* in,
                         unsigned long in_size);
PYBOARD_EXPORT void set_inflater(Inflater inflater);

std::string text_of_link(const Token& link);

}  // namespace pyboard::records
