// Weaker play: a shallow search of many lines, and a choice among them with blurred scores.
#pragma once

#include <algorithm>
#include <climits>

#include "base/random.h"
#include "game/search.h"
#include "search/score.h"

namespace pyboard::PYBOARD_PATH::search {

struct SkillLevel {
  int skill, depth, lines, blur;
};

// The named levels: beginner, casual, club and expert. The last row is only what skills 18 and 19 tend
// toward.
using Ladder = std::array<SkillLevel, 5>;

// Each beats the one below in about five 5D games of six.
inline constexpr Ladder kChessLadder = {{
    {0, 1, 20, 720},
    {6, 2, 12, 340},
    {13, 3, 6, 150},
    {17, 5, 3, 45},
    {kFullSkill, 8, 2, 0},
}};

inline SkillLevel level_of(const Ladder& ladder, int skill) {
  const auto above = std::ranges::upper_bound(ladder, skill, {}, &SkillLevel::skill);
  const SkillLevel& low = above[-1];
  const auto between = [&](int SkillLevel::* field) {
    return low.*field + ((*above).*field - low.*field) * (skill - low.skill) / (above->skill - low.skill);
  };
  return {skill, between(&SkillLevel::depth), between(&SkillLevel::lines), between(&SkillLevel::blur)};
}

// The first line speaks for the position, so it has a mate's distance only if it is the best. A weak level
// may overlook a mate, and then reports none.
inline std::size_t blurred_choice(const std::vector<SearchLine>& lines, int blur, Random random) {
  // A win is worth only this much more than the best turn that is none.
  constexpr int kLureOfMate = 300;
  const auto plain =
      std::ranges::find_if(lines, [](const SearchLine& line) { return line.score < kDecisive; });
  const int ceiling = plain == lines.end() ? 0 : plain->score + kLureOfMate;
  std::size_t choice = 0;
  int best = INT_MIN;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const int blurred = std::min(lines[index].score, ceiling) + random.below(blur + 1);
    if (blurred <= best || (index > 0 && lines[index].mate != 0)) continue;
    best = blurred;
    choice = index;
  }
  return choice;
}

// `search(options, listener)` plays at full strength. `key` makes each position's blur its own.
template <class Search>
SearchReport search_with_skill(const Ladder& ladder, SearchOptions options, std::uint64_t key,
                               const SearchListener& listener, Search search) {
  // A player with no rule of its own in this game looks one turn ahead.
  if (options.player != Player::kSearch) options.depth = 1;
  if (options.skill == kFullSkill || options.mate) return search(options, listener);

  const SkillLevel level = level_of(ladder, options.skill);
  const auto wanted = static_cast<std::size_t>(options.multipv);
  options.multipv = std::max(options.multipv, level.lines);
  options.depth = std::min(options.depth.value_or(level.depth), level.depth);
  SearchReport report = search(options, SearchListener());
  if (report.lines.empty()) return report;
  std::swap(report.lines[0],
            report.lines[blurred_choice(report.lines, level.blur, Random(combine(options.seed, key)))]);
  report.lines.resize(std::min(wanted, report.lines.size()));
  return report;
}

}  // namespace pyboard::PYBOARD_PATH::search
