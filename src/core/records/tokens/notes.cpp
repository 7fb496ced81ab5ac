#include "records/tokens/notes.h"

#include <utility>

#include "base/text.h"
#include "records/tokens/escapes.h"

namespace pyboard::records {

Token line_comment_note(const Token& token, bool starts_line) {
  const std::string_view words =
      token.text.substr(std::min(token.text.find_first_not_of(token.text[0]), token.text.size()));
  return {words, token.at, starts_line ? TokenKind::kLineComment : TokenKind::kNote};
}

void add_notes_of(const Cursor& in, bool comments_nest, std::vector<Token>& notes) {
  Lexer lexer(in, comments_nest);
  bool is_in_prose = false;
  for (Token token = lexer.next(false); token.kind != TokenKind::kEnd; token = lexer.next(false)) {
    const bool goes_on = std::exchange(is_in_prose, false) && !lexer.starts_line();
    if (token.kind == TokenKind::kFence) continue;
    if (token.kind == TokenKind::kComment) {
      notes.push_back(token);
    } else if (token.kind == TokenKind::kLineComment && !goes_on) {
      notes.push_back(line_comment_note(token, lexer.starts_line()));
    } else {
      // Each later brace would look as far for its end as this one has.
      if (token.text == "{") lexer.cursor().skip_to(U"");
      if (!goes_on)
        notes.push_back({{}, token.at, lexer.starts_line() ? TokenKind::kLineComment : TokenKind::kNote});
      notes.back().text = lexer.cursor().since(notes.back().at);
      is_in_prose = true;
    }
  }
}

std::string comment_inside(const Token& comment, bool is_quoted) {
  const std::string_view inside = comment.text.substr(1, comment.text.size() - 2);
  if (!is_quoted) return std::string(inside);
  std::vector<std::string_view> lines = fields(inside, '\n');
  for (std::size_t index = 1; index < lines.size(); ++index) {
    while (lines[index].starts_with('>')) lines[index].remove_prefix(lines[index].starts_with("> ") ? 2 : 1);
  }
  return join(lines, "\n");
}

void add_note(const Token& note, std::string& comment, bool is_quoted) {
  if (note.kind == TokenKind::kComment)
    return append_words(comment, unescape_comment(comment_inside(note, is_quoted)));
  append_words(comment, trimmed(note.text), note.kind == TokenKind::kLineComment ? "\n" : " ");
}

}  // namespace pyboard::records
