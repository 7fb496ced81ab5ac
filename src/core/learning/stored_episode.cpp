#include "learning/stored_episode.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include "base/text.h"
#include "engine/open.h"

namespace pyboard {

namespace {

[[noreturn]] void throw_damaged() { throw Error(Fault::kArgument, "the stored game is damaged"); }

int stored_int(std::string_view text) {
  return static_cast<int>(std::min<std::uint64_t>(stored_number(text), INT_MAX));
}

}  // namespace

std::uint64_t stored_number(std::string_view text) {
  std::uint64_t value = 0;
  const std::string digits(text);
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (fault != std::errc() || *end != '\0') throw_damaged();
  return value;
}

std::string store_episode(const Episode& episode) {
  std::string line = std::to_string(episode.game().seed()) + ' ' + std::to_string(episode.turns_left());
  for (const int choice : episode.choices()) line.append(" ").append(std::to_string(choice));
  return line.append(";").append(episode.game().position());
}

std::unique_ptr<Episode> restore_episode(const Episode& like, std::string_view line) {
  const std::vector<std::string_view> parts = fields(line, ';');
  const std::vector<std::string_view> numbers = split(parts[0]);
  if (parts.size() != 2 || numbers.size() < 2) throw_damaged();
  std::unique_ptr<Episode> episode = like.clone();
  episode->resume(*open_game(like.game().name(), parts[1], stored_number(numbers[0])),
                  stored_int(numbers[1]));
  for (const std::string_view choice : std::span(numbers).subspan(2)) {
    if (!std::ranges::binary_search(episode->legal_actions(), stored_int(choice))) throw_damaged();
    episode->step(stored_int(choice));
  }
  return episode;
}

}  // namespace pyboard
