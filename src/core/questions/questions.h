// What a frontend asks, from JSON to JSON. Nothing is remembered. docs/frontends.md lists the questions.
#pragma once

#include "engine/engine.h"

namespace pyboard::questions {

// Those that `answer` takes.
PYBOARD_EXPORT std::vector<std::string_view> names();
// Whether its request is a game file, and not JSON. A bad file is an ordinary answer, with its place.
PYBOARD_EXPORT bool takes_a_file(std::string_view name);
PYBOARD_EXPORT std::string answer(std::string_view name, std::string_view request);

// The one question with many answers: one for each depth, and then one that is `done`.
class PYBOARD_EXPORT Search {
 public:
  // Checks the request.
  explicit Search(std::string_view request);
  void run(Engine& engine, Control& control, const std::function<void(const std::string&)>& send) const;

 private:
  std::unique_ptr<Game> game_;
  std::unique_ptr<Game> before_pass_;  // where a threat is asked for
  SearchOptions options_;
  std::string judged_;   // a turn to compare with the best
  std::string attempt_;  // a turn that should mate
  bool may_use_book_ = false;
};

}  // namespace pyboard::questions
