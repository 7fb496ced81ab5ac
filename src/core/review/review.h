// A review of a game's main line: judging each turn, and marking the tree with what was found.
#pragma once

#include "records/record.h"
#include "review/judgement.h"

namespace pyboard::review {

// It works on a copy of the main line, so the record is free while it runs.
class PYBOARD_EXPORT Reviewer {
 public:
  Reviewer(const records::Record& record, const SearchOptions& limits);

  // A list with each turn's judgement, which `on_turn` also gets one at a time.
  JsonOut run(Engine& engine, Control& control, const std::function<void(const JsonOut&)>& on_turn) const;

 private:
  std::unique_ptr<Game> start_;
  std::vector<std::string> moves_;
  SearchOptions limits_;
};

// Marks the turns of the main line from the one with the index `first`, and sums up all that are marked. From
// the first turn, it replaces every earlier review. It throws, and changes nothing, if they are other turns.
void mark(records::Record& record, int first, const std::vector<Judgement>& judgements);

// Marks all of a reviewer's `turns`, and gives them with each player's sums as `players`.
PYBOARD_EXPORT JsonOut mark_all(records::Record& record, const JsonOut& turns);

// What the tags say of each turn, as far as the main line is marked.
JsonOut marks_json(const records::Record& record);

}  // namespace pyboard::review
