// Cuts a stream into games. It holds about one chunk of the file at a time, or one game if that is longer.
#pragma once

#include <functional>

#include "records/decoder.h"
#include "records/game_text.h"
#include "records/record.h"

namespace pyboard::records {

// The next bytes of a file, or none at its end.
using Source = std::function<std::string()>;

class Splitter {
 public:
  Splitter(Source source, Encoding encoding, std::string kind)
      : source_(std::move(source)), decoder_(encoding), kind_(std::move(kind)) {}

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
  void read_more();
  void skip_long_game();

  Source source_;
  Decoder decoder_;
  std::string kind_, buffer_;
  std::size_t place_ = 0;
  Spot first_, latest_;  // of the buffer, and of the last finding
  bool complete_ = false, in_long_game_ = false;
};

}  // namespace pyboard::records
