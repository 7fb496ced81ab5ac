#include "records/imports/repairs.h"

#include "base/text.h"
#include "chess5d/rules/variants.h"
#include "records/tokens/guess.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

namespace {

bool is_word(const Token& token) { return token.kind == TokenKind::kWord; }

std::optional<int> take_signed(Scanner& in) {
  const int sign = in.take_one_of("+-") == 1 ? -1 : 1;
  const std::optional<int> size = in.take_number();
  return size ? std::optional(sign * *size) : std::nullopt;
}

// In an even game, its timelines -1 and +1 are the centre.
std::string alexbay_board(int line, int turn, bool even) {
  const std::string name =
      even ? (line < 0 ? "-" : "+") + std::to_string(std::max(0, std::abs(line) - 1)) : std::to_string(line);
  return "(" + name + "T" + std::to_string(turn) + ")";
}

// "3:Ng1<+1>2:g3" is (0T3)Ng1(0T2)g3. What the target leaves out is as at the source.
std::string from_alexbay(std::string_view word, bool even) {
  const std::vector<std::string_view> parts = fields(word, ':');
  Scanner source(parts[0]);
  int turn = source.take_number().value_or(0);
  int line = take_signed(source).value_or(0);
  const std::size_t bracket = parts[1].find('<');
  const std::string start = alexbay_board(line, turn, even) + std::string(parts[1].substr(0, bracket));
  if (parts.size() == 2) return start.substr(0, start.find('='));
  if (parts.size() != 3) return std::string(word);
  if (bracket != std::string_view::npos) {
    Scanner board(parts[1].substr(parts[1].find('>') + 1));
    turn = board.take_number().value_or(turn);
    line = take_signed(board).value_or(line);
    if (!board.done()) return std::string(word);
  }
  Scanner target(parts[2]);
  target.take("x");
  const char promotion = target.peek();
  const bool promotes = target.take_between('A', 'Z').has_value();
  const std::string_view square = target.rest().substr(0, 2);
  target.take(square);
  target.take("e.p.");
  target.take("=");
  return start + alexbay_board(line, turn, even) + std::string(square) +
         (promotes ? std::string{'=', promotion} : "") + std::string(target.rest());
}

bool names_even_game(const GameText& text, const Headers& headers) {
  const Variant* variant = variant_named(headers.get("Board", headers.get("Variant")));
  const auto is_even = [](std::string_view blocks) { return blocks.find(":-0:") != std::string_view::npos; };
  return text.blocks.empty() ? variant != nullptr && is_even(variant->fen)
                             : std::ranges::any_of(text.blocks, is_even, &Token::text);
}

// It has a mark before every move, where we have one before a turn.
void translate_alexbay(GameText& text, bool even) {
  std::string_view mark;
  std::erase_if(text.tokens, [&](const Token& token) {
    return token.kind == TokenKind::kMark && std::exchange(mark, token.text) == token.text;
  });
  for (Token& token : text.tokens) {
    if (is_word(token) && Cursor(token.text).sees(alexbay_start))
      token.text = text.keep(from_alexbay(token.text, even));
  }
}

// Both notations go on to name boards and to separate moves in ways of their own.
void translate_dotted(GameText& text) {
  const std::string cause =
      "with '..' between the sides, this is Hexicube's or Axel's notation, of which only games on one board "
      "are read. Convert it to 5DPGN";
  if (text.semicolon) throw Finding{cause, *text.semicolon};
  for (Token& token : text.tokens) {
    if (!is_word(token)) continue;
    if (token.text[0] == 'L' || token.text[0] == 'T') throw Finding{cause, token.at};
    if (token.text.size() > 1 && token.text.ends_with('.')) token.text.remove_suffix(1);
  }
}

// Where the number of each T stands in a move. A board after '$' gives distances instead.
template <class Visit>
void for_each_turn_number(std::string_view word, Visit visit) {
  for (std::size_t open = word.find('('); open != std::string_view::npos; open = word.find('(', open + 1)) {
    const std::size_t letter = word.find_first_of("Tt()", open + 1);
    if (letter == std::string_view::npos || to_lower(word[letter]) != 't' ||
        (open > 0 && word[open - 1] == '$'))
      continue;
    Scanner in(word.substr(letter + 1));
    if (const std::optional<int> turn = take_signed(in))
      visit(*turn, letter + 1, word.size() - in.rest().size());
  }
}

std::string with_later_turns(std::string_view word, int shift) {
  std::string shifted;
  std::size_t copied = 0;
  for_each_turn_number(word, [&](int turn, std::size_t begin, std::size_t end) {
    shifted.append(word.substr(copied, begin - copied)).append(std::to_string(turn + shift));
    copied = end;
  });
  return shifted.append(word.substr(copied));
}

std::optional<int> turn_of_block(const std::vector<std::string_view>& parts) {
  Scanner in(parts.size() == 4 ? parts[2] : "");
  const std::optional<int> turn = take_signed(in);
  return in.done() ? turn : std::nullopt;
}

}  // namespace

void translate_notations_of_2020(GameText& text, const Headers& headers, Warnings& warnings) {
  const auto first = std::ranges::find_if(text.tokens, is_word);
  if (first != text.tokens.end() && Cursor(first->text).sees(alexbay_start)) {
    translate_alexbay(text, names_even_game(text, headers));
  } else if (const Token* dots = first_double_dot(text);
             dots != nullptr && std::ranges::find(text.tokens, "/", &Token::text) == text.tokens.end()) {
    warnings.push_back({"this '..' is read as the '/' of a 5D game", dots->at});
    translate_dotted(text);
  }
}

void renumber_turns(GameText& text, Warnings& warnings) {
  int shift = 0;
  std::uint32_t at = 0;
  for (const Token& block : text.blocks) {
    const int below = -turn_of_block(fields(block.text, ':')).value_or(0);
    if (below > shift) at = block.at;
    shift = std::max(shift, below);
  }
  // No built-in variant has its first move at T0.
  if (const auto first = std::ranges::find_if(text.tokens, is_word);
      text.blocks.empty() && first != text.tokens.end() && !is_pass(first->text)) {
    at = first->at;
    for_each_turn_number(first->text.substr(0, first->text.find(')') + 1),
                         [&](int turn, std::size_t /*begin*/, std::size_t /*end*/) {
                           if (turn == 0 && first->text[0] == '(') shift = 1;
                         });
  }
  if (shift == 0) return;
  warnings.push_back(
      {std::string(text.blocks.empty() ? "the game starts at T1, not T0" : "no board can lie before T0") +
           ", so every T is raised by " + std::to_string(shift),
       at});
  for (Token& block : text.blocks) {
    std::vector<std::string_view> parts = fields(block.text, ':');
    const std::optional<int> turn = turn_of_block(parts);
    if (!turn) continue;
    parts[2] = text.keep(std::to_string(*turn + shift));
    block.text = text.keep(join(parts, ":"));
  }
  for (Token& token : text.tokens) {
    if (is_word(token)) token.text = text.keep(with_later_turns(token.text, shift));
  }
}

std::string promotions_in_use(const GameText& text, const Headers& headers, Warnings& warnings) {
  constexpr std::string_view kUsual = "QRBN", kUnderpromotions = "RBNSUDC";
  if (headers.has("Promotions") || (!text.blocks.empty() && !headers.has("Mode"))) return "";
  std::string promotions;
  std::uint32_t at = 0;
  for (const Token& token : text.tokens) {
    if (!is_word(token) || is_digit(token.text.back())) continue;
    std::string move = plain_signs(token.text);
    move.erase(move.find_last_not_of("+*#~!?") + 1);
    if (move.size() < 3 || kUnderpromotions.find(move.back()) == std::string_view::npos) continue;
    if (const char before = move[move.size() - 2]; before != '=' && !is_digit(before)) continue;
    if (promotions.empty()) {
      promotions = kUsual;
      at = token.at;
    }
    if (promotions.find(move.back()) == std::string::npos) promotions += move.back();
  }
  if (!promotions.empty())
    warnings.push_back(
        {"no Promotions header offers this piece, so the promotions are taken to be " + promotions, at});
  return promotions;
}

bool may_have_swapped_colours(const GameText& text, const Headers& headers) {
  const auto first = std::ranges::find_if(text.tokens, is_word);
  return headers.has("Mode") && !text.blocks.empty() &&
         (first == text.tokens.end() || first->text[0] == '(') &&
         std::ranges::all_of(text.blocks, [](const Token& block) {
           return block.text.find('*') == std::string_view::npos &&
                  (block.text.ends_with(":w]") || block.text.ends_with(":b]"));
         });
}

void swap_colours(GameText& text, Warnings& warnings) {
  warnings.push_back(
      {"the game is legal only with w and b swapped in every block and all pieces unmoved, so it is read "
       "that way",
       text.blocks[0].at});
  for (Token& block : text.blocks) {
    const std::size_t colon = block.text.find(':');
    std::string swapped = all_unmoved(block.text.substr(0, colon)).append(block.text.substr(colon));
    swapped.end()[-2] = swapped.end()[-2] == 'w' ? 'b' : 'w';
    block.text = text.keep(std::move(swapped));
  }
}

std::string all_unmoved(std::string_view ranks) {
  std::string marked;
  for (const char letter : ranks) {
    if (letter != '*') marked += letter;
    if (std::string_view("PWRK").find(to_upper(letter)) != std::string_view::npos) marked += '*';
  }
  return marked;
}

bool is_pass(std::string_view word) {
  Cursor in(word);
  in.attempt(board_name);
  return in.take_word("0000") && in.done();
}

}  // namespace pyboard::records
