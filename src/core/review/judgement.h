// What the engine makes of one turn of a game.
#pragma once

#include "base/fields.h"
#include "base/json_out.h"
#include "engine/engine.h"

namespace pyboard::review {

enum class Grade : std::uint8_t { kNone, kInaccuracy, kMistake, kBlunder };

std::string_view name_of(Grade grade);
int nag_of(Grade grade);
Grade grade_with_nag(int nag);

struct Judgement {
  std::string move;  // as it was played
  Seat seat{0};
  // Both come from one search, and start before the turn.
  SearchLine best = {}, played = {};
  // From the position after the turn, where the game goes on.
  std::optional<SearchLine> refutation = {};
  // Each seat's share of the point, in thousandths: with the best turn, and with the one that was played.
  std::vector<int> before = {}, after = {};
  int missed_mate = 0;  // its length, only where the played turn is proved not to mate so soon
  // With dice: what this turn's roll has added to each seat's share, beside the mean of all rolls.
  std::vector<int> luck = {};
  Grade grade = Grade::kNone;
  bool has_scores = true;  // the browser's library once kept only the shares

  int loss() const { return std::max(0, before[seat] - after[seat]); }
};

// Throws for a limit that a review cannot heed. With no limit, it takes 100,000 nodes.
SearchOptions review_limits(SearchOptions given);

// It starts from an empty table, so with no time limit it is repeatable. A stop is an error.
Judgement judge(const Game& game, std::string_view turn, const SearchOptions& limits, Engine& engine,
                Control& control);

// docs/frontends.md lists the fields. `game` is the position before the turn.
JsonOut json_of(const Game& game, const Judgement& judgement);
Judgement judgement_in(const Fields& json);

}  // namespace pyboard::review
