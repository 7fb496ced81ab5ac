// PGN has no way to write a brace in a comment or a line end in a header, so those become \uXXXX.
#pragma once

#include <string>
#include <string_view>

namespace pyboard::records {

// In a comment, it gives the result of a line that is not the game as played.
inline constexpr std::string_view kResultTag = "[%result ";

std::string escape_comment(std::string_view text);
std::string unescape_comment(std::string_view text);
std::string escape_header(std::string_view text);
std::string unescape_header(std::string_view text);

}  // namespace pyboard::records
