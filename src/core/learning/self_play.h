// The games that a network learns from.
#pragma once

#include "engine/engine.h"
#include "learning/game_log.h"

namespace pyboard {

struct SelfPlayOptions {
  std::uint64_t nodes = 0;  // for each turn
  int max_turns = 0;
  std::uint64_t seed = 0;
};

// A game of chess5d or gype from each of `starts`. The same options and network give the same games on every
// machine.
PYBOARD_EXPORT GameLog play_games(Engine& engine, std::string_view name,
                                  const std::vector<std::string>& starts, const SelfPlayOptions& options,
                                  Control& control);

}  // namespace pyboard
