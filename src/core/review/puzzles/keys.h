// The first turns that mate, which composers call keys, and the best defence against one.
#pragma once

#include "engine/engine.h"

namespace pyboard::review {

// Puts questions to the mate solver, all within one allowance of nodes and of time.
class MateQuestions {
 public:
  // Of `limits`, only the nodes and the movetime count.
  MateQuestions(Engine& engine, Control& control, const SearchOptions& limits);

  // The shortest mate within so many turns.
  SearchReport shortest(const Game& game, int turns) { return ask(game, turns, {}); }
  // Every key within so many turns, among `only` if that has any.
  SearchReport keys(const Game& game, int turns, std::vector<std::string> only = {});
  // The same, but it gives up as soon as two keys show that they are not one idea.
  SearchReport keys_if_alike(const Game& game, int turns);
  bool is_spent() const;

  // Keys are one idea if they share some moves, and the rest of the turn hardly matters.
  bool is_one_idea(const Game& game, const std::vector<SearchLine>& keys);
  // After the first turn of a mate in two or more that cannot be shortened: a defence that holds out as long.
  std::string best_defence(const Game& game, const SearchLine& mate);

 private:
  SearchReport ask(const Game& game, int turns, SearchOptions options);

  Engine& engine_;
  Control& control_;
  std::uint64_t nodes_left_;
  std::optional<double> seconds_;
};

}  // namespace pyboard::review
