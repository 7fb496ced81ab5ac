// One game of a file, as tokens. Each text is a view of the file's buffer, or of `written`.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "records/tokens/lexer.h"

namespace pyboard::records {

struct HeaderText {
  std::string_view key, value;
  std::uint32_t at = 0;
};

struct GameText {
  std::optional<std::uint32_t> start = {};  // none while there has been only prose
  std::vector<HeaderText> headers = {};
  std::vector<Token> blocks = {}, tokens = {};
  std::optional<Token> foreign =
      {};  // the whole game, where an importer must translate it. `tokens` are its notes
  std::optional<std::uint32_t> semicolon = {};
  bool is_quoted = false;

  // An importer may give these in place of headers and blocks. Its moves are then the protocol's.
  std::string game = {}, position = {};

  std::deque<std::string> written = {};
  std::string_view keep(std::string text) { return written.emplace_back(std::move(text)); }
  void add(TokenKind kind, std::string text, std::uint32_t at) {
    tokens.push_back({keep(std::move(text)), at, kind});
  }
};

}  // namespace pyboard::records
