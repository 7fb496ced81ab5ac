#include "review/tag_text.h"

#include <utility>

#include "base/text.h"

namespace pyboard::review {

namespace {

int signed_number(std::string_view text) {
  return text.starts_with('-') ? -whole_number(text.substr(1)).value_or(0) : whole_number(text).value_or(0);
}

}  // namespace

std::optional<TagText> TagText::find(std::string_view kind, std::string_view comment,
                                     std::string_view wanted) {
  const std::string opening = "[%" + std::string(kind);
  for (std::size_t start = comment.find(opening); start != std::string_view::npos;) {
    const std::size_t end = comment.find(']', start);
    if (end == std::string_view::npos) break;
    TagText tag(kind);
    const std::string versioned =
        std::exchange(tag.text_, join(split(comment.substr(start, end - start)), " "));
    if (tag.text_.starts_with(versioned) && tag.has(wanted)) return tag;
    start = comment.find(opening, end);
  }
  return std::nullopt;
}

void TagText::add(std::string_view name, std::string_view value) {
  if (!value.empty()) text_.append(text_.ends_with(',') ? "" : ",").append(name).append("=").append(value);
}

void TagText::add(std::string_view name, const std::vector<int>& values) {
  std::string text;
  for (const int value : values) append_words(text, std::to_string(value), "/");
  add(name, text);
}

std::string TagText::text(std::string_view name) const {
  for (const std::string_view field : fields(text_, ',')) {
    if (field.starts_with(std::string(name) + "=")) return std::string(field.substr(name.size() + 1));
  }
  return {};
}

int TagText::number(std::string_view name) const { return signed_number(text(name)); }

std::vector<int> TagText::numbers(std::string_view name) const {
  const std::string listed = text(name);
  std::vector<int> values;
  for (const std::string_view value : split(listed, "/")) values.push_back(signed_number(value));
  return values;
}

std::string percent_text(int thousandths) { return std::to_string((thousandths + 5) / 10) + "%"; }

}  // namespace pyboard::review
