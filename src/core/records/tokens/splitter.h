// Cuts a stream into games. It holds about one chunk of the file at a time, or one game if that is longer.
#pragma once

#include <functional>

#include "records/tokens/game_text.h"

namespace pyboard::records {

// A fault or a repair. Lines and columns count characters, from 1.
struct Remark {
  std::string cause;
  std::int64_t line = 1, column = 1;
  std::string excerpt = {};
};

// The next whole characters of a file in UTF-8, or none at its end.
using Source = std::function<std::string()>;

class Splitter {
 public:
  Splitter(Source source, std::string kind) : source_(std::move(source)), kind_(std::move(kind)) {}

  // False when there are no more. `game`, and the places in it, hold until the next call. Throws a Finding
  // for a game that is too long.
  bool next(GameText& game);

  Remark locate(const Finding& finding);

 private:
  struct Spot {
    std::size_t at = 0;
    std::int64_t line = 1, column = 1;
  };

  Spot moved(Spot spot, std::size_t at) const;
  void append(std::string_view text);
  void read_more();
  void skip_long_game();

  Source source_;
  std::string kind_, buffer_;
  std::size_t place_ = 0;
  Spot first_, latest_;  // of the buffer, and of the last finding
  bool complete_ = false, in_long_game_ = false, after_return_ = false;
};

}  // namespace pyboard::records
