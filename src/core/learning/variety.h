// The turns that self-play makes for variety, so that a network meets more than the engine's own taste.
#pragma once

#include "base/random.h"
#include "engine/engine.h"

namespace pyboard {

// Of one game. Its opening is loose, in 5D it may be widened to many timelines, and it has some slips. After
// those, it is the engine's best play.
class Variety {
 public:
  Variety(const Game& game, std::uint64_t seed, Engine& engine, Control& control);

  // The turn to play in place of the best one, if any.
  std::optional<std::string> turn_for(const Game& game);

 private:
  bool happens(int percent) { return random_.below(100) < percent; }
  std::optional<std::string> one_of_best(const Game& game, const SearchOptions& options, int draws = 1);
  std::optional<std::string> plausible_turn(const Game& game);
  std::optional<std::string> random_turn(const Game& game);
  std::optional<std::string> widening_turn(const Game& game);

  Random random_;
  Engine& engine_;
  Control& control_;
  int opening_turns_, widens_from_, wanted_timelines_, slips_until_;
};

}  // namespace pyboard
