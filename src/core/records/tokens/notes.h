// All that a file says in words: comments, lines that start with ';', '#' or '%', titles and other prose.
#pragma once

#include <string>
#include <vector>

#include "records/tokens/lexer.h"

namespace pyboard::records {

inline bool is_note(const Token& token) {
  return token.kind == TokenKind::kComment || token.kind == TokenKind::kNote ||
         token.kind == TokenKind::kLineComment;
}

// Without its sign. One that has a line to itself stays a kLineComment.
Token line_comment_note(const Token& token, bool starts_line);
// Adds the notes of a stretch that has no part of a game. `in` ends where the stretch does.
void add_notes_of(const Cursor& in, bool comments_nest, std::vector<Token>& notes);

// Without its braces, but still with its escapes. `is_quoted` takes the "> " from each of its lines.
std::string comment_inside(const Token& comment, bool is_quoted);
// Adds a note's words to a comment.
void add_note(const Token& note, std::string& comment, bool is_quoted = false);

}  // namespace pyboard::records
