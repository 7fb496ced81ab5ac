#include "records/tokens/lexer.h"

#include "base/json.h"
#include "records/tokens/assessments.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

namespace {

// The ">" with which chats and mail quote a line.
bool quotation(Cursor& in) {
  return in.skip_any(U">") > 0 &&
         (in.done() || is_blank(in.peek()) || is_numeral(in.peek()) || is_one_of(in.peek(), U"[/{`"));
}

// Alexbay's notation may put a semicolon between moves.
bool move_separator(Cursor& in) {
  return in.take(';') && in.sees([](Cursor& next) {
    next.skip_any(U" ");
    return next.take_digits() && next.take_any(U"wb") && next.take_word(". ") && alexbay_start(next);
  });
}

bool line_comment(Cursor& in) {
  const bool starts_line = in.starts_line();
  const auto remark = [](Cursor& text) {
    if (!text.take('#')) return false;
    text.take(' ');
    return text.skip(is_letter, 2) == 2;
  };
  if (!in.take(';') && !(starts_line && in.take_any(U"#%")) && !remark(in)) return false;
  in.skip_to(U"\n");
  return true;
}

// But not "--", which is a null move.
bool loose_signs(Cursor& in) {
  const std::size_t start = in.place();
  return in.skip_any(U"-+#!?~") > 0 && (in.done() || is_space(in.peek())) && in.since(start) != "--";
}

bool position_line(Cursor& in) {
  const auto one_of = [](Cursor& words, std::initializer_list<std::string_view> choices) {
    const std::size_t start = words.place();
    words.skip(is_letter);
    return std::ranges::find(choices, words.since(start)) != choices.end() &&
           (words.done() || words.skip(is_blank) > 0);
  };
  const auto named = [&](Cursor& words) {
    return one_of(words, {"position"}) &&
           one_of(words, {"startpos", "fen", "variant", "size", "odd", "even"});
  };
  const auto sized = [&](Cursor& words) {
    return one_of(words, {"size"}) && words.skip(is_wordy) == 3 && words.skip(is_blank) > 0 &&
           one_of(words, {"odd", "even"});
  };
  if (!in.sees(named) && !in.sees(sized) &&
      !in.sees([&](Cursor& words) { return one_of(words, {"startpos"}); }))
    return false;
  in.skip_to(U"\n`");
  return true;
}

// An orthodox FEN or EPD, or a Gype position, with no word before it.
bool fen_line(Cursor& in) {
  const auto is_rank = [](char32_t c) { return is_letter(c) || is_numeral(c); };
  int ranks = 0;
  do {
    ++ranks;
    if (in.skip(is_rank) == 0) return false;
  } while (in.take('/'));
  if (ranks < 8 || in.skip_any(U" \t\xa0") == 0 || !in.take_if(is_letter) || !is_space(in.peek()))
    return false;
  in.skip_to(U"\n`");
  return true;
}

bool header_end(Cursor& in) {
  in.skip(is_space);
  return in.take(']');
}

bool is_key_character(char32_t c) { return !is_space(c) && !is_one_of(c, kQuotes) && !is_one_of(c, U"'[]"); }

// Moves to the quote that ends a value. One whose quote was forgotten must not swallow the next header.
bool to_end_of_value(Cursor& in, bool with_escapes) {
  constexpr std::size_t kLongestKey = 40;
  const auto closing = [](Cursor& end) { return end.take_any(kQuotes) && header_end(end); };
  const auto next_header = [](Cursor& head) {
    return head.take('[') && head.skip(is_key_character, kLongestKey) > 0 && head.take_if(is_space) &&
           head.take_any(U"\"“") && head.peek() != ']';
  };
  while (!in.sees(closing)) {
    if (in.done() || in.peek() == '\n' || in.sees(next_header)) return false;
    if (with_escapes && in.take('\\')) {
      in.take_any(U"\"\\");
    } else {
      in.advance();
    }
  }
  return true;
}

// Moves past the brace that closes a comment in which braces may stand `most_levels` deep. A comment that
// runs into what seems the next game must close soon, or each unclosed one would hold up the whole file.
bool to_end_of_comment(Cursor& in, int most_levels) {
  constexpr std::size_t kLongestPastAGame = 1 << 17;
  const std::size_t start = in.place();
  bool past_a_game = false;
  for (int level = 1; level > 0;) {
    in.skip_to(U"{}\n");
    if (in.done() || (past_a_game && in.place() - start > kLongestPastAGame)) return false;
    past_a_game =
        past_a_game || in.sees([](Cursor& line) { return line.take_word("\n\n") && head_start(line); });
    if (most_levels == 0 && past_a_game) return false;
    level += in.peek() == '}' ? -1 : in.peek() == '{' && most_levels > 0 ? 1 : 0;
    if (most_levels > 0 && level > most_levels) return false;
    in.advance();
  }
  return true;
}

}  // namespace

void Lexer::skip_blanks() {
  line_ends_ = 0;
  starts_line_ = in_.starts_line();
  for (;; in_.advance()) {
    if (starts_line_ && in_.attempt(quotation)) saw_quote_ = true;
    const char32_t c = in_.peek();
    if (!is_blank(c)) return;
    line_ends_ += c == '\n' ? 1 : 0;
    starts_line_ = starts_line_ || c == '\n' || c == 0xfeff;
  }
}

bool Lexer::take_header(Cursor& in) {
  in.advance();
  in.skip(is_space);
  const std::size_t key_start = in.place();
  if (in.skip(is_key_character) == 0) return false;
  key_ = in.since(key_start);
  in.skip(is_space);
  const bool single = in.take_any(U"'‘");
  if (!single && !in.take_any(kQuotes)) return false;
  const std::size_t value_start = in.place();
  if (single) {
    const auto closing = [](Cursor& end) { return end.take_any(U"'’") && header_end(end); };
    while (!in.sees(closing)) {
      if (!in.take_if([](char32_t c) { return !is_one_of(c, U"\n[]"); })) return false;
    }
  } else if (!in.attempt([](Cursor& value) { return to_end_of_value(value, true); }) &&
             !to_end_of_value(in, false)) {
    return false;
  }
  value_ = in.since(value_start);
  in.advance();
  return header_end(in);
}

bool Lexer::take_comment(Cursor& in) {
  constexpr int kMostLevels = 3;
  in.advance();
  if (in.attempt([](Cursor& text) { return to_end_of_comment(text, 1); })) return true;
  saw_inner_brace_ = true;
  if (comments_nest_ && in.attempt([](Cursor& text) { return to_end_of_comment(text, kMostLevels); }))
    return true;
  return to_end_of_comment(in, 0);
}

TokenKind Lexer::take_bracketed(bool between_games) {
  if (between_games && starts_line_ && in_.attempt(skip_json)) return TokenKind::kJson;
  if (in_.peek() == '{') {
    if (in_.attempt([this](Cursor& in) { return take_comment(in); })) return TokenKind::kComment;
  } else if (in_.attempt([this](Cursor& in) { return take_header(in); })) {
    return TokenKind::kHeader;
  } else if (in_.attempt(forum_tag)) {
    return TokenKind::kFence;
  } else if (in_.attempt(fen_block)) {
    return TokenKind::kBlock;
  }
  in_.advance();
  return TokenKind::kStray;
}

TokenKind Lexer::take_token(bool between_games) {
  const char32_t first = in_.peek();
  if (first == Cursor::kEnd) return TokenKind::kEnd;
  if (first == '[' || first == '{') return take_bracketed(between_games);
  if (in_.attempt(turn_mark)) return TokenKind::kMark;
  if (starts_line_ && (first == 'p' || first == 's') && in_.attempt(position_line))
    return TokenKind::kPositionLine;
  if (starts_line_ && in_.attempt(fen_line)) return TokenKind::kFenLine;
  if (in_.attempt(hint)) return TokenKind::kIgnored;
  if (in_.attempt(assessment)) return TokenKind::kAssessment;
  const auto own_link = [](Cursor& in) { return in.take_word(kOwnLinkKey); };
  if (!is_letter(first) && first != '(' && !in_.sees(own_link)) {
    if (in_.attempt(result)) return TokenKind::kResult;
    if (in_.attempt([](Cursor& in) { return in.take('$') && in.skip(is_numeral, 3) > 0; }))
      return TokenKind::kNag;
    if (in_.attempt(move_separator)) return TokenKind::kIgnored;
    if (in_.attempt(line_comment)) return TokenKind::kLineComment;
    if (in_.attempt(loose_signs)) return TokenKind::kIgnored;
    if (in_.attempt(code_fence)) return TokenKind::kFence;
  }
  if (in_.attempt(word)) return TokenKind::kWord;
  in_.advance();
  return first == '(' ? TokenKind::kOpen : first == ')' ? TokenKind::kClose : TokenKind::kStray;
}

Token Lexer::next(bool between_games) {
  skip_blanks();
  const std::size_t start = in_.place();
  const TokenKind kind = take_token(between_games);
  return {in_.since(start), static_cast<std::uint32_t>(start), kind};
}

}  // namespace pyboard::records
