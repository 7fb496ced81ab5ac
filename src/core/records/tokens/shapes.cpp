#include "records/tokens/shapes.h"

#include "base/text.h"
#include "records/tokens/assessments.h"

namespace pyboard::records {

namespace {

constexpr std::u32string_view kSigns = U"-+−–";

bool is_file(char32_t c) { return c >= 'a' && c <= 'j'; }
bool is_capital(char32_t c) { return (c >= 'A' && c <= 'Z') || is_figurine(c); }

bool ellipsis(Cursor& in) { return in.take(U'…') || in.skip_any(U".") >= 2; }

bool numbered_mark(Cursor& in) {
  if (!in.take_digits()) return false;
  in.take_any(U"wbWB");
  in.skip(is_space, 4);
  if (!in.take(U'…') && in.skip_any(U".") == 0) return false;
  in.attempt([](Cursor& more) {
    more.take(' ');
    return ellipsis(more);
  });
  return true;
}

bool coloured_mark(Cursor& in) {
  return in.take_any(U"wb") &&
         (in.take('.') || (in.take_digits() && in.take('T') && in.take_digits() && in.take('.')));
}

bool share(Cursor& in) {
  if (in.take(U'½')) return true;
  if (!in.take_any(U"01")) return false;
  in.attempt([](Cursor& fraction) { return fraction.take('/') && fraction.take_any(U"234"); });
  return true;
}

bool castling_with_zeros(Cursor& in) {
  const auto another = [](Cursor& more) { return more.take_any(U"-–") && more.take('0'); };
  if (!in.take('0') || !another(in)) return false;
  in.attempt(another);
  return !is_one_of(in.peek(), U"-–/") && !is_numeral(in.peek());
}

bool header_start(Cursor& in) {
  return in.take('[') && in.skip(is_wordy) > 0 && in.take_if(is_space) && in.take_any(U"\"“");
}

}  // namespace

bool turn_mark(Cursor& in) {
  return in.take('/') || in.attempt(numbered_mark) || in.attempt(coloured_mark) || ellipsis(in);
}

bool result(Cursor& in) {
  if (in.take('*')) return in.done() || is_blank(in.peek()) || is_one_of(in.peek(), U"()[{`");
  if (in.sees(castling_with_zeros) || !share(in)) return false;
  const auto another = [](Cursor& more) {
    more.take(' ');
    if (!more.take_any(U"-–")) return false;
    more.take(' ');
    return share(more) && (more.done() || (!is_wordy(more.peek()) && more.peek() != ':'));
  };
  int others = 0;
  while (others < 3 && in.attempt(another)) ++others;
  return others > 0;
}

bool hint(Cursor& in) {
  if (!in.take('(')) return in.take_word("e.p.");
  in.take(' ');
  const bool line = in.take('>');
  if (!line && !in.take('~')) return false;
  const char32_t letter = line ? 'L' : 'T';
  in.take(' ');
  const bool letter_first = in.take(letter);
  in.take_any(kSigns);
  if (!in.take_digits()) return false;
  if (!letter_first) in.take(letter);
  in.take(' ');
  return in.take(')');
}

bool code_fence(Cursor& in) {
  if (in.peek() == '~') {
    if (in.skip_any(U"~") < 3) return false;
    in.skip(is_wordy);
    return true;
  }
  const std::size_t ticks = in.skip_any(U"`");
  in.attempt([ticks](Cursor& language) {
    if (ticks < 3 || !(language.take_if(is_letter) || language.take('5'))) return false;
    language.skip([](char32_t c) { return is_wordy(c) || c == '+' || c == '-'; });
    return is_space(language.peek());
  });
  return ticks > 0;
}

bool forum_tag(Cursor& in) {
  constexpr std::size_t kLongestAttributes = 200;
  if (!in.take('[')) return false;
  in.take('/');
  const std::size_t start = in.place();
  in.skip(is_wordy);
  const std::string name = lowered(in.since(start));
  if (name != "pgn" && name != "5dpgn" && name != "code" && name != "quote" && name != "spoiler")
    return false;
  const std::size_t attributes = in.place();
  in.skip([](char32_t c) { return !is_one_of(c, U"[]\n"); }, kLongestAttributes);
  const std::string_view given = in.since(attributes);
  return (given.empty() || given.find('=') != std::string_view::npos) && in.take(']');
}

bool board_name(Cursor& in) {
  if (!in.take('(')) return false;
  in.take(' ');
  const bool lettered = in.take_any(U"Ll");
  const bool spaced = in.take(' ');
  const bool relative = in.take('=');
  if (!relative) in.take_any(kSigns);
  const bool numbered = in.take_digits();
  const bool timed = in.attempt([](Cursor& time) {
    time.take_if([](char32_t c) { return is_space(c) || c == ','; });
    if (!time.take_any(U"Tt")) return false;
    time.take(' ');
    time.take_any(U"-+=");
    time.take_digits();
    time.take_any(U"wb");
    return true;
  });
  in.take(' ');
  return (timed || lettered || (numbered && !spaced && !relative)) && in.take(')');
}

bool word(Cursor& in) {
  const std::size_t start = in.place();
  if (in.take_word("https://") || in.take_word("http://")) {
    in.skip([](char32_t c) { return !is_blank(c) && !is_one_of(c, U"()[]{}`"); });
    return true;
  }
  const auto is_plain = [&in](char32_t c) {
    return is_letter(c) || is_numeral(c) ||
           !(is_blank(c) || is_one_of(c, U"(){}[]/;`$") || in.sees(assessment));
  };
  const auto dollar = [](Cursor& sign) { return sign.take('$') && !is_numeral(sign.peek()); };
  do {
    in.skip(is_plain);
  } while (in.attempt(board_name) || in.attempt(dollar));
  return in.place() > start;
}

bool fen_block(Cursor& in) {
  if (!in.take('[')) return false;
  in.skip_to(U"[]\"\n:");
  if (!in.take(':')) return false;
  in.skip_to(U"[]\"\n");
  return in.take(']');
}

bool alexbay_start(Cursor& in) {
  if (!in.take_digits()) return false;
  return (!in.take_any(U"+-") || in.take_digits()) && in.take(':') &&
         (is_letter(in.peek()) || in.peek() == '0');
}

bool move_start(Cursor& in) {
  constexpr std::size_t kLongestMove = 100;
  const auto to_square = [](Cursor& rest) {
    rest.skip(is_numeral, 2);
    rest.skip_any(U"-:x>");
    return rest.take_if(is_file) && rest.take_if(is_numeral);
  };
  const auto step = [&](Cursor& move) {
    move.skip(is_capital, 2);
    return move.sees(to_square) || (move.take_if(is_file) && to_square(move));
  };
  const auto jump = [](Cursor& move) {
    if (!move.take_if(is_capital)) return false;
    move.skip([](char32_t c) { return !is_space(c) && c != '>'; }, kLongestMove);
    return move.take('>');
  };
  const auto castling = [](Cursor& move) {
    return move.take_any(U"O0") && move.take('-') && move.take_any(U"O0");
  };
  return in.take('(') || in.sees(step) || in.sees(jump) || in.sees(castling) || in.sees(alexbay_start) ||
         in.take_word("0000");
}

bool first_move(Cursor& in) {
  // Each of a flood of marks would otherwise look to its end.
  constexpr int kMostInTheWay = 16;
  constexpr std::size_t kLongestComment = 1 << 17;
  const auto comment = [](Cursor& text) {
    if (!text.take('{')) return false;
    text.skip([](char32_t c) { return c != '}'; }, kLongestComment);
    return text.take('}');
  };
  in.skip(is_blank);
  for (int count = 0; count < kMostInTheWay && (in.take('/') || in.attempt(comment)); ++count)
    in.skip(is_space);
  return move_start(in);
}

bool title(Cursor& in) {
  constexpr int kMostLines = 20;
  const auto numbered = [](Cursor& line) {
    line.skip(is_space);
    if (!line.take_digits()) return false;
    line.take_any(U"wb");
    return line.take('.');
  };
  const auto head = [](Cursor& line) {
    line.skip([](char32_t c) { return is_space(c) || c == '>'; });
    return line.peek() == '[' || line.sees([](Cursor& fence) { return fence.take_word("```"); });
  };
  for (int count = 0; count < kMostLines && !in.sees(numbered); ++count) {
    in.skip_to(U"\n[{}");
    if (!in.take('\n')) return false;
    if (in.attempt(head)) return true;
  }
  return false;
}

bool head_start(Cursor& in) {
  constexpr std::size_t kLongest = 40;
  const auto is_rank = [](char32_t c) { return is_wordy(c) || c == '*'; };
  const auto header = [](Cursor& head) {
    if (head.skip(is_wordy, kLongest) == 0) return false;
    head.skip_any(U" ");
    return head.take_any(U"\"“");
  };
  return in.take('[') && (in.sees(header) || (in.skip(is_rank, kLongest) > 0 && in.take('/') &&
                                              in.skip(is_rank, kLongest) > 0 && in.take('/')));
}

bool next_game(Cursor& in) {
  const auto after_blank_line = [](Cursor& line) {
    line.skip_any(U" \t");
    return line.take('\n') && line.peek() == '[';
  };
  for (in.skip_to(U"\n"); in.take('\n'); in.skip_to(U"\n")) {
    if (in.sees(header_start) || in.attempt(after_blank_line)) return true;
  }
  return false;
}

bool is_time_stamp(std::string_view block) {
  const std::size_t colon = block.find(':');
  if (block.rfind(':') == colon && block.find('/') > colon) return true;
  const auto two_digits = [](Cursor& part) { return part.take(':') && part.skip(is_numeral) == 2; };
  Cursor in(block, 1);
  in.skip([](char32_t c) { return is_numeral(c) || is_space(c) || is_one_of(c, U"/.,-"); });
  if (!two_digits(in)) return false;
  in.attempt(two_digits);
  in.attempt([](Cursor& half) {
    half.skip(is_space);
    return half.take_any(U"AP") && half.take('M');
  });
  return in.take(']');
}

}  // namespace pyboard::records
