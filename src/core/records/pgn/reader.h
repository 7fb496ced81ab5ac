// The one reader of game files. docs/formats.md says what it takes.
#pragma once

#include <optional>

#include "base/json_out.h"
#include "records/record.h"
#include "records/tokens/splitter.h"

namespace pyboard::records {

// With an error, it has nothing else.
struct ReadGame {
  std::optional<Remark> error;
  std::unique_ptr<Record> record = nullptr;
  std::unique_ptr<Game> end = nullptr;  // of the main line
  std::vector<Remark> warnings = {};    // one for each repair
};

PYBOARD_EXPORT JsonOut json_of_remark(const Remark& remark);

struct ReadOptions {
  std::string game = {};  // in place of a guess
  bool strict = false;    // a repair is an error
};

class PYBOARD_EXPORT Reader {
 public:
  Reader(Source source, ReadOptions options);
  // Reads a whole file. If that is not UTF-8, it gives one error and no game.
  Reader(std::string_view bytes, const ReadOptions& options);

  // Nothing at the end. A file with no game gives one error, and a bad game does not stop the rest.
  std::optional<ReadGame> next();

 private:
  std::optional<ReadGame> read_next();
  void check_kind(std::string_view kind, std::uint32_t at) const;
  ReadGame build(GameText& text);
  ReadGame read_foreign(const Token& foreign);
  ReadGame read_waiting();
  ReadGame read_link(const Token& link);

  ReadOptions options_;
  Splitter splitter_;
  std::optional<Remark> refusal_;  // of the whole file
  GameText text_;
  std::vector<Json> waiting_;  // the rest of a list of games, from the last
  bool gave_any_ = false, is_in_link_ = false;
};

}  // namespace pyboard::records
