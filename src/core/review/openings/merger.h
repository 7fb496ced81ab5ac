// An explorer's tree: the main lines of many games, with how often each turn was played and how it scored.
#pragma once

#include <map>

#include "records/record.h"

namespace pyboard::review {

class PYBOARD_EXPORT Merger {
 public:
  // With a `player`, it takes only that player's games, and the scores are that player's.
  explicit Merger(std::string player) : player_(std::move(player)) {}
  Merger(const Merger&) = delete;

  // Whether it is such a tree or a book, and so no game that anyone played.
  static bool is_tree(const records::Record& record);

  void add(const records::Record& game);
  // One for each start, the most played first. So is each turn among its variations.
  std::vector<records::Record> trees() const;

 private:
  struct Count {
    int games = 0, by_player = 0;
    int decided = 0, points = 0;  // the games with a result, and their points in thousandths
  };
  struct Tree {
    records::Record record;
    std::vector<Count> counts;  // by node
  };

  std::string comment_for(const Tree& tree, int node) const;

  std::string player_;
  std::map<std::string, std::size_t> by_start_;
  std::vector<Tree> trees_;
};

}  // namespace pyboard::review
