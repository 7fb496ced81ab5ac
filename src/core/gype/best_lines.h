// The search of a Gype position, from its candidates to its report.
#pragma once

#include "game/search.h"
#include "gype/rules/position.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Question {
  const Position& position;
  std::span<const SpelledMove> only;  // the first moves to choose from; empty for all
  int idle_turns;                     // as urge_to_race takes them
};

// Requires known dice, and a race that goes on.
SearchReport best_lines(const Question& question, const SearchOptions& options,
                        const SearchResources& resources, Control& control, const SearchListener& listener);

}  // namespace pyboard::PYBOARD_PATH::gype
