// What a score says of the game's result.
#pragma once

#include <cmath>

#include "game/search.h"

namespace pyboard::PYBOARD_PATH::search {

// A network's output is the logarithm of the odds, and its score is that times this.
inline constexpr int kScoreOfUnitOdds = 247;
// In thousandths. With more, some score would have a negative chance.
inline constexpr int kMostDraws = 500;

// Only a proof is certain.
inline Wdl wdl_of(const SearchLine& line, Outlook outlook) {
  if (line.mate != 0) return {line.mate > 0 ? 1000 : 0, 0, line.mate > 0 ? 0 : 1000};
  const double points = 1 / (1 + std::exp(-std::pow(std::abs(line.score) / outlook.scale, outlook.power)));
  const double drawn = 4 * points * (1 - points) * outlook.draws;
  const int ahead = std::min(999, static_cast<int>(std::lround(1000 * points - drawn / 2)));
  const int behind = std::min(1000 - ahead, static_cast<int>(std::lround(1000 * (1 - points) - drawn / 2)));
  return {line.score >= 0 ? ahead : behind, 1000 - ahead - behind, line.score >= 0 ? behind : ahead};
}

}  // namespace pyboard::PYBOARD_PATH::search
