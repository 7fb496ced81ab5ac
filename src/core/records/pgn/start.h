// Between a record's headers and its start.
#pragma once

#include "records/record.h"

namespace pyboard::records {

// What a file says of its start besides its headers.
struct StartText {
  std::string blocks = {};
  std::string promotions = {};  // where no header gives them
  bool turn_zero_pass = false;
};

// Takes away the headers that only the writer adds, such as the version of Gype's record. An error's origin
// names the header at fault, in lower case, or "blocks".
std::unique_ptr<Game> open_start(std::string_view kind, Headers& headers, const StartText& text);

struct SpelledStart {
  Headers headers;
  std::vector<std::string> blocks = {};
};

// The record's headers and 5DFEN blocks, with whatever else a reader needs to find its start.
SpelledStart spell_start(const Record& record, bool full);

}  // namespace pyboard::records
