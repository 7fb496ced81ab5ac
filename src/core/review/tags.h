// How a review is kept in a game: as comment tags, which other readers skip. docs/formats.md has their form.
//
// A tag holds all from which the review made its words. So a later review can make them again and take them
// out, and never has to guess which words are a person's.
#pragma once

#include "review/judgement.h"

namespace pyboard::review {

// On a turn of the main line.
struct TurnTag {
  std::vector<int> before, after;
  std::string eval = {};  // of the [%eval] before it
  bool is_likely_mate = false;
  Grade grade = Grade::kNone;
  bool owns_nag = false;  // A person had not marked the turn so already.
  int missed_mate = 0;
  // As they are printed.
  std::string better = {}, better_score = {}, played_score = {};
  int allowed_mate = 0;
  std::string reply = {};
  std::vector<int> luck = {};
};

// On the game's comment, for each seat.
struct Tally {
  int turns = 0;
  std::array<int, 3> grades = {};  // inaccuracies, mistakes and blunders
  int total_loss = 0;              // in thousandths
  std::optional<int> luck = {};    // the same, in a game with dice

  void add(Grade grade, int loss);
};

// Each `take_` removes the tag and its words from the comment, where there is one.
void add_turn_tag(std::string& comment, const TurnTag& tag, Seat seat);
std::optional<TurnTag> take_turn_tag(std::string& comment, Seat seat);

// On the first of so many turns that a review has added as a variation.
void add_line_tag(std::string& comment, int turns);
int take_line_tag(std::string& comment);

void add_tallies(std::string& comment, const std::vector<Tally>& tallies,
                 const std::vector<std::string>& names);
void take_tallies(std::string& comment, const std::vector<std::string>& names);

// With the space on one side of it. Other programs wrap long comments, so any blank matches a space.
bool erase_phrase(std::string& text, std::string_view phrase);

}  // namespace pyboard::review
