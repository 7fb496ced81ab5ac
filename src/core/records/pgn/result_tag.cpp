#include "records/pgn/result_tag.h"

#include "base/json.h"
#include "records/tokens/escapes.h"

namespace pyboard::records {

namespace {

std::string escape_tag_value(std::string_view value) {
  std::string escaped;
  for (const char c : escape_comment(value))
    c == ',' || c == ']' ? append_code(escaped, static_cast<char32_t>(c)) : escaped.push_back(c);
  return escaped;
}

}  // namespace

std::string result_tag(const GameEnd& ending) {
  return std::string(kResultTag) + escape_tag_value(ending.result) + (ending.reason.empty() ? "" : ",") +
         escape_tag_value(ending.reason) + "]";
}

std::optional<GameEnd> take_result_tag(std::string& comment) {
  const std::size_t start = comment.find(kResultTag);
  const std::size_t end = comment.find(']', start);
  if (end == std::string::npos) return std::nullopt;
  const std::string values = comment.substr(start + kResultTag.size(), end - start - kResultTag.size());
  const std::size_t comma = std::min(values.find(','), values.size());
  GameEnd ending{unescape_comment(values.substr(0, comma)),
                 unescape_comment(values.substr(std::min(comma + 1, values.size())))};
  if (!is_result(ending.result)) return std::nullopt;
  comment.erase(start, end + 1 - start);
  return ending;
}

}  // namespace pyboard::records
