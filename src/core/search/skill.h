// Weaker play: a shallow search of many lines, and a choice among them with blurred scores.
#pragma once

#include <algorithm>

#include "base/random.h"
#include "game/search.h"

namespace pyboard::PYBOARD_PATH::search {

// `search(options, listener)` plays at full strength. `key` makes each position's blur its own.
template <class Search>
SearchReport search_with_skill(SearchOptions options, std::uint64_t key, const SearchListener& listener,
                               Search search) {
  // A player with no rule of its own in this game looks one turn ahead.
  if (options.player != Player::kSearch) options.depth = 1;
  if (options.skill == kFullSkill || options.mate) return search(options, listener);

  const int handicap = kFullSkill - options.skill;
  const auto wanted = static_cast<std::size_t>(options.multipv);
  options.multipv = std::max(options.multipv, 2 + 2 * handicap);
  options.depth = std::min(options.depth.value_or(kFullSkill), 1 + options.skill / 4);
  SearchReport report = search(options, SearchListener());
  Random random(combine(options.seed, key));
  std::vector<int> blurred;
  blurred.reserve(report.lines.size());
  for (const SearchLine& line : report.lines)
    blurred.push_back(line.score + random.below(3 * handicap * handicap + 1));
  if (!blurred.empty())
    std::swap(report.lines[0], report.lines[std::ranges::max_element(blurred) - blurred.begin()]);
  report.lines.resize(std::min(wanted, report.lines.size()));
  return report;
}

}  // namespace pyboard::PYBOARD_PATH::search
