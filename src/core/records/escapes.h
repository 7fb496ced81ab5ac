// PGN has no way to write a brace in a comment or a line end in a header, so those become \uXXXX.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pyboard::records {

std::string escape_comment(std::string_view text);
std::string unescape_comment(std::string_view text);
std::string escape_header(std::string_view text);
std::string unescape_header(std::string_view text);

// Requires a character below 0x10000.
void append_code(std::string& text, char32_t code);
// Of the "u007b" that `text` may begin with.
std::optional<char32_t> code_at(std::string_view text);

}  // namespace pyboard::records
