#include "records/tokens/guess.h"

#include "base/text.h"
#include "chess5d/rules/variants.h"
#include "records/tokens/escapes.h"

namespace pyboard::records {

namespace {

bool holds_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

// In orthodox PGN, Board is the number of a table in a team match.
bool is_table_number(std::string_view board) {
  const auto letters = std::ranges::count_if(board, [](char c) { return is_lower(to_lower(c)); });
  return letters < 2 || (std::ranges::any_of(board, is_digit) && variant_named(board) == nullptr);
}

class HeaderSigns {
 public:
  void add(std::string_view any_key, std::string_view value) {
    const std::string key = lowered(any_key);
    if (key == "game") named_ = folded(value);
    is_5d_ = is_5d_ || is_among(key, {"size", "timeline", "promotions", "initialmultiverses"}) ||
             (key == "board" && !is_table_number(value)) || (key == "mode" && folded(value) == "5d") ||
             (key == "variant" && !is_orthodox_variant(value) && variant_named(value) != nullptr);
    has_orthodox_key_ =
        has_orthodox_key_ || is_among(key, {"fen", "setup", "eco", "whiteelo", "blackelo", "opening",
                                            "plycount", "whitefideid", "blackfideid"});
    roster_ += is_among(key, {"event", "site", "date", "round", "white", "black", "result"}) ? 1 : 0;
  }

  std::string_view named_game() const {
    if (is_among(named_, {"gype", "tablegype"})) return "gype";
    if (is_among(named_, {"chess5d", "5dchess"})) return "chess5d";
    return named_ == "chess" ? "chess" : is_5d_ ? "chess5d" : "";
  }
  bool seem_orthodox() const { return has_orthodox_key_ || roster_ >= 7; }

 private:
  std::string named_;
  bool is_5d_ = false, has_orthodox_key_ = false;
  int roster_ = 0;
};

bool is_5d_token(const Token& token) {
  return (token.kind == TokenKind::kMark && holds_any(token.text, "/wbWB")) ||
         (token.kind == TokenKind::kWord && holds_any(token.text, "(>"));
}

// Both players' moves follow one number, as they do in orthodox PGN.
bool shares_a_number(const GameText& text) {
  bool after_word = false;
  for (const Token& token : text.tokens) {
    if (token.kind != TokenKind::kWord && token.kind != TokenKind::kMark) continue;
    if (after_word && (token.kind == TokenKind::kWord || is_blacks_mark(token.text))) return true;
    after_word = token.kind == TokenKind::kWord;
  }
  return false;
}

}  // namespace

bool is_orthodox_variant(std::string_view name) {
  return is_among(folded(name), {"", "standard", "chess", "normal", "fromposition"});
}

bool is_blacks_mark(std::string_view mark) {
  return holds_any(mark, "/bB") || mark.find("..") != std::string_view::npos ||
         mark.find("…") != std::string_view::npos;
}

const Token* first_double_dot(const GameText& text) {
  const auto found = std::ranges::find_if(
      text.tokens, [](const Token& token) { return token.kind == TokenKind::kMark && token.text == ".."; });
  return found == text.tokens.end() ? nullptr : &*found;
}

std::string_view game_by_headers(const Headers& headers) {
  HeaderSigns signs;
  for (const auto& [key, value] : headers.items()) signs.add(key, value);
  return !signs.named_game().empty() ? signs.named_game() : signs.seem_orthodox() ? "chess" : "";
}

std::string_view guess_game(const GameText& text) {
  HeaderSigns signs;
  for (const HeaderText& header : text.headers) signs.add(header.key, unescape_header(header.value));
  if (!signs.named_game().empty()) return signs.named_game();
  if (!text.blocks.empty() || std::ranges::any_of(text.tokens, is_5d_token)) return "chess5d";
  return signs.seem_orthodox() || (first_double_dot(text) == nullptr && shares_a_number(text)) ? "chess"
                                                                                               : "chess5d";
}

std::string_view guess_game_of_position(std::string_view start, std::string_view first_move) {
  if (start.starts_with("fen") && !holds_any(start, "["))
    return std::ranges::count(start, '/') == 9 ? "gype" : "chess";
  if (!start.starts_with("startpos") || first_move.empty() || first_move[0] == '(') return "chess5d";
  return holds_any(first_move, "-:@") ? "gype" : "chess";
}

}  // namespace pyboard::records
