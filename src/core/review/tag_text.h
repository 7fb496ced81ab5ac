// A comment tag with a version and named values, such as [%review 1,before=500/500,after=480/520].
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pyboard::review {

class TagText {
 public:
  // `kind` is the word after the percent sign.
  explicit TagText(std::string_view kind) : text_("[%" + std::string(kind) + " 1,") {}
  // The first tag of this kind in the comment that has a value with the name `wanted`.
  static std::optional<TagText> find(std::string_view kind, std::string_view comment,
                                     std::string_view wanted);

  // An empty value, or a lone 0, is left out.
  void add(std::string_view name, std::string_view value);
  void add(std::string_view name, int value) { add(name, value == 0 ? "" : std::to_string(value)); }
  void add(std::string_view name, const std::vector<int>& values);

  bool has(std::string_view name) const { return !text(name).empty(); }
  std::string text(std::string_view name) const;
  int number(std::string_view name) const;
  std::vector<int> numbers(std::string_view name) const;

  std::string whole() const { return text_ + "]"; }

 private:
  std::string text_;
};

// Such as "48%".
std::string percent_text(int thousandths);

}  // namespace pyboard::review
