#include "records/tokens/scanner.h"

#include <unordered_set>

#include "base/text.h"
#include "records/tokens/guess.h"
#include "records/tokens/notes.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

namespace {

// Each `on_` takes a token, and returns whether it belongs to the next game.
class GameScanner {
 public:
  GameScanner(const Cursor& start, bool comments_nest, GameText& game)
      : lexer_(start, comments_nest), game_(game), comments_nest_(comments_nest), matter_end_(start.place()) {
    // Most games are like the one before, so the memory is kept.
    std::vector<Token> tokens = std::move(game.tokens);
    game = {};
    game.tokens = std::move(tokens);
    game.tokens.clear();
  }

  std::size_t run() {
    for (;;) {
      const Token token = lexer_.next(!started() || has_result_);
      const bool is_next = token.kind == TokenKind::kEnd || on_token(token);
      game_.is_quoted = lexer_.saw_quoted_line();
      if (is_next) return started() ? end_before(token) : token.at;
      if (game_.foreign) return lexer_.cursor().place();
    }
  }

  bool saw_brace_in_comment() const { return lexer_.saw_brace_in_comment(); }
  bool saw_loose_closer() const { return saw_loose_closer_; }

 private:
  bool started() const { return game_.start.has_value(); }

  Cursor stretch_to(std::size_t end) { return Cursor(lexer_.cursor().at(end).since(0), matter_end_); }

  // All that lies between the game's last part and `end` is words about it.
  void take_notes_to(std::size_t end) {
    while (!game_.tokens.empty() && game_.tokens.back().at >= matter_end_) game_.tokens.pop_back();
    add_notes_of(stretch_to(end), comments_nest_, game_.tokens);
    matter_end_ = end;
    skipped_prose_ = false;
  }

  // Call it for each token that is a part of the game.
  void pass_matter(const Token& token) {
    if (skipped_prose_) take_notes_to(token.at);
    matter_end_ = lexer_.cursor().place();
  }

  bool skip_prose() {
    skipped_prose_ = started();
    return false;
  }

  // A bracket before the first turn may have opened a variation, so what follows one is kept as it is.
  void start_at(const Token& token) {
    if (started()) return;
    game_.start = token.at;
    std::vector<Token> opened;
    if (token.kind == TokenKind::kMark)
      opened.assign(std::ranges::find_if_not(game_.tokens, is_note), game_.tokens.end());
    take_notes_to(opened.empty() ? token.at : opened[0].at);
    game_.tokens.insert(game_.tokens.end(), opened.begin(), opened.end());
  }

  // Words between two games belong to the second from a blank line on, or else if they lead straight into it.
  std::size_t end_before(const Token& next) {
    const bool leads_in = !lexer_.follows_blank_line();
    const bool is_last = next.kind == TokenKind::kEnd || !(has_moves_ || has_result_ || leads_in);
    std::optional<std::size_t> paragraph, line;
    Lexer between(stretch_to(next.at), comments_nest_);
    for (Token token = between.next(false); !is_last && !paragraph && token.kind != TokenKind::kEnd;
         token = between.next(false)) {
      if (between.follows_blank_line()) paragraph = token.at;
      const bool may_lead_in = leads_in && (has_result_ || token.kind != TokenKind::kComment);
      if (!line && between.starts_line() && may_lead_in) line = token.at;
      if (token.text == "{") break;
    }
    const std::size_t end = paragraph.value_or(line.value_or(next.at));
    take_notes_to(end);
    return end;
  }

  bool keep(const Token& token) {
    if (started() && !is_note(token)) pass_matter(token);
    if (started() || is_note(token) || token.kind == TokenKind::kOpen) game_.tokens.push_back(token);
    return false;
  }

  bool on_token(const Token& token) {
    switch (token.kind) {
      case TokenKind::kMark:
        return on_mark(token, (!started() || has_result_) && lexer_.cursor().sees(first_move));
      case TokenKind::kWord:
      case TokenKind::kAssessment:
        return on_word(token);
      case TokenKind::kHeader:
      case TokenKind::kBlock:
        return on_head(token);
      case TokenKind::kJson:
      case TokenKind::kPositionLine:
      case TokenKind::kFenLine:
        return on_foreign(token);
      case TokenKind::kStray:
        return on_stray(token);
      case TokenKind::kOpen:
      case TokenKind::kClose:
        return on_bracket(token);
      case TokenKind::kFence:
        has_result_ = has_result_ || has_moves_;
        return false;
      case TokenKind::kLineComment:
        if (started() && !game_.semicolon && token.text[0] == ';') game_.semicolon = token.at;
        return keep(line_comment_note(token, lexer_.starts_line()));
      case TokenKind::kIgnored:
        return has_moves_ && !has_result_ ? keep(token) : skip_prose();
      case TokenKind::kResult:
        has_result_ = depth_ == 0 && started();
        return keep(token);
      default:
        return keep(token);
    }
  }

  bool on_mark(const Token& token, bool move_follows) {
    const bool first_number = (token.text[0] == '0' || token.text[0] == '1') &&
                              (token.text.size() == 1 || !is_digit(token.text[1]));
    const bool starts_game = first_number && (has_result_ || !started());
    if ((starts_game || !started()) && move_follows) {
      if (started()) return true;
      start_at(token);
    }
    if (started() && !starts_game) has_result_ = false;
    has_moves_ = started();
    marks_ += started() ? 1 : 0;
    return keep(token);
  }

  // PGN lets a move's number go without its period. Prose has numbers too, so only 1 can start a game.
  bool is_bare_number(const Token& token) {
    const bool between_games = !started() || has_result_;
    if (!std::ranges::all_of(token.text, is_digit) || token.text[0] == '0' ||
        (between_games && token.text != "1"))
      return false;
    return lexer_.cursor().sees([&](Cursor& in) {
      in.skip(is_blank);
      if (!between_games && (in.peek() == '{' || in.take_word("--") || in.take_word("Z0"))) return true;
      return !(between_games && in.peek() == '(') && move_start(in);
    });
  }

  bool on_word(const Token& token) {
    if (is_digit(token.text[0]) && is_bare_number(token))
      return on_mark({token.text, token.at, TokenKind::kMark}, true);
    if ((!started() || has_result_) && is_share_link(token.text)) return on_foreign(token);
    if (!started()) return false;
    if ((has_result_ || lexer_.starts_line()) && !Cursor(token.text).sees(move_start)) {
      if (has_result_) return skip_prose();
      // Prose between two games, or between a game's headers.
      Cursor prose = lexer_.cursor().at(token.at);
      if (title(prose)) {
        lexer_.cursor() = prose;
        return skip_prose();
      }
    }
    has_moves_ = true;
    return keep(token);
  }

  // One recorder writes Black's first turn before the board.
  bool follows_early_turn(const Token& token, const std::string& key) const {
    const auto is_mark = [](const Token& each) { return each.kind == TokenKind::kMark; };
    return !has_result_ && marks_ == 1 && !keys_.empty() && game_.blocks.empty() &&
           !keys_.contains("board") && (key == "board" || token.kind == TokenKind::kBlock) &&
           !lexer_.follows_blank_line() && is_blacks_mark(std::ranges::find_if(game_.tokens, is_mark)->text);
  }

  bool on_head(const Token& token) {
    const bool is_block = token.kind == TokenKind::kBlock;
    if (is_block && (!started() || has_result_) && is_time_stamp(token.text)) return skip_prose();
    std::string key = is_block ? "" : lowered(lexer_.header_key());
    if (has_moves_ && follows_early_turn(token, key)) has_moves_ = false;
    if (has_moves_ || has_result_ || (lexer_.follows_blank_line() && keys_.contains(key))) return true;
    start_at(token);
    pass_matter(token);
    if (is_block) {
      game_.blocks.push_back(token);
    } else {
      keys_.insert(std::move(key));
      game_.headers.push_back({lexer_.header_key(), lexer_.header_value(), token.at});
    }
    return false;
  }

  bool on_foreign(const Token& token) {
    if (started()) return true;
    start_at(token);
    game_.foreign = token;
    return false;
  }

  bool on_stray(const Token& token) {
    // A title may hold anything, but what begins like a header or a 5DFEN block is one.
    if (lexer_.cursor().at(token.at).sees(head_start)) start_at(token);
    saw_loose_closer_ = saw_loose_closer_ || token.text == "}";
    if (token.text == "{") {
      // Nothing closes it before the next game, and each later brace would look that far again.
      next_game(lexer_.cursor());
      if (started()) pass_matter(token);
      game_.tokens.push_back(token);
      return false;
    }
    return has_result_ && token.text != "[" ? skip_prose() : keep(token);
  }

  bool on_bracket(const Token& token) {
    if (has_result_) return skip_prose();
    depth_ += token.kind == TokenKind::kOpen ? 1 : -1;
    if (started() || token.kind == TokenKind::kOpen) return keep(token);
    game_.tokens.clear();
    depth_ = 0;
    return false;
  }

  Lexer lexer_;
  GameText& game_;
  bool comments_nest_;
  std::size_t matter_end_;  // of the last token that is a part of the game, and no word about it
  std::unordered_set<std::string> keys_;
  bool skipped_prose_ = false, has_moves_ = false, has_result_ = false, saw_loose_closer_ = false;
  int depth_ = 0, marks_ = 0;
};

// Whether comments nest depends on the game, which only its tokens can tell.
std::size_t scan_one(const Cursor& start, std::string_view kind, GameText& game) {
  GameScanner flat(start, false, game);
  const std::size_t end = flat.run();
  if (!flat.saw_brace_in_comment() ||
      (!flat.saw_loose_closer() && (kind.empty() ? guess_game(game) : kind) == "chess"))
    return end;
  return GameScanner(start, true, game).run();
}

}  // namespace

std::size_t scan_game(const Cursor& start, std::string_view kind, GameText& game) {
  const std::size_t end = scan_one(start, kind, game);
  if (!game.foreign) return end;
  // No scan would take the words with which a file ends after such a game.
  constexpr std::size_t kLongestAfterword = 4096;
  Cursor rest = start.at(end);
  rest.skip([](char32_t /*any*/) { return true; }, kLongestAfterword);
  if (!rest.done()) return end;
  GameText next;
  scan_one(start.at(end), kind, next);
  if (next.start) return end;
  add_notes_of(start.at(end), true, game.tokens);
  return rest.place();
}

}  // namespace pyboard::records
