#include "records/tokens/headers.h"

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

std::string header_name(std::string_view key) {
  constexpr auto kKnown = std::to_array<std::string_view>(
      {"Event", "Site",    "Date", "Round",  "White",       "Black",      "South",
       "West",  "North",   "East", "Result", "Termination", "Game",       "Position",
       "Board", "Variant", "Mode", "Size",   "Timeline",    "Promotions", "InitialMultiverses",
       "FEN",   "SetUp"});
  for (const std::string_view known : kKnown) {
    if (equal_but_for_case(key, known)) return std::string(known);
  }
  Cursor in(key);
  in.skip([](char32_t c) {
    return !is_blank(c) && !is_control(c) && !is_one_of(c, kQuotes) && !is_one_of(c, U"'[]");
  });
  if (key.empty() || !in.done())
    throw Error(Fault::kArgument, quoted(key) + " cannot be a header's name: use letters and digits");
  return std::string(key);
}

const std::string* Headers::find(std::string_view key) const {
  const auto place = places_.find(lowered(key));
  return place == places_.end() ? nullptr : &items_[place->second].second;
}

void Headers::set(std::string_view key, std::string value) {
  std::string name = header_name(key);
  const auto [place, is_new] = places_.try_emplace(lowered(key), items_.size());
  if (is_new) items_.emplace_back();
  items_[place->second] = {std::move(name), std::move(value)};
}

void Headers::erase(std::string_view key) {
  const auto erased = places_.extract(lowered(key));
  if (erased.empty()) return;
  items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(erased.mapped()));
  for (auto& [name, place] : places_) place -= place > erased.mapped() ? 1 : 0;
}

}  // namespace pyboard::records
