// The tokens of a game file. It knows no rules.
#pragma once

#include <cstdint>

#include "base/cursor.h"

namespace pyboard::records {

enum class TokenKind : std::uint8_t {
  kMark,
  kWord,
  kResult,
  kNag,
  kAssessment,  // a symbol that stands for a NAG
  kComment,     // with its braces and escapes
  kNote,        // a comment's own text
  kLineComment,
  kIgnored,  // a hint, or signs that stand apart from their move
  kOpen,
  kClose,
  kStray,
  // A game's moves have none of the rest.
  kHeader,
  kBlock,
  kFence,
  kJson,
  kPositionLine,
  kFenLine,
  kEnd,
};

struct Token {
  std::string_view text;
  std::uint32_t at = 0;  // in bytes
  TokenKind kind = TokenKind::kEnd;
};

// What follows these in a word is a whole game: of chessin5d.net's, or of our own page's.
inline constexpr std::string_view kSiteLinkKey = "?import=", kOwnLinkKey = "#pgn1=";
inline bool is_share_link(std::string_view word) {
  return word.find(kSiteLinkKey) != std::string_view::npos ||
         word.find(kOwnLinkKey) != std::string_view::npos;
}

class Lexer {
 public:
  // Comments nest in 5DPGN, and not in orthodox PGN.
  Lexer(const Cursor& start, bool comments_nest) : in_(start), comments_nest_(comments_nest) {}

  // JSON is looked for only `between_games`, since it looks like a comment.
  Token next(bool between_games);
  // Just after the last token.
  Cursor& cursor() { return in_; }

  // Of the last token.
  bool follows_blank_line() const { return line_ends_ > 1; }
  bool starts_line() const { return starts_line_; }
  std::string_view header_key() const { return key_; }
  std::string_view header_value() const { return value_; }

  // So far.
  bool saw_brace_in_comment() const { return saw_inner_brace_; }
  bool saw_quoted_line() const { return saw_quote_; }

 private:
  void skip_blanks();
  TokenKind take_token(bool between_games);
  TokenKind take_bracketed(bool between_games);
  bool take_header(Cursor& in);
  bool take_comment(Cursor& in);

  Cursor in_;
  bool comments_nest_;
  int line_ends_ = 0;
  bool starts_line_ = false, saw_inner_brace_ = false, saw_quote_ = false;
  std::string_view key_, value_;
};

}  // namespace pyboard::records
