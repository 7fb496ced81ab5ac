#include "records/pgn/replay.h"

#include "base/text.h"
#include "records/pgn/result_tag.h"
#include "records/tokens/assessments.h"
#include "records/tokens/escapes.h"
#include "records/tokens/guess.h"
#include "records/tokens/notes.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

// Orthodox PGN and Gype put a variation after the turn that it replaces. 5DPGN puts it before.
class Replay {
 public:
  Replay(const GameText& text, Record& record, Warnings& warnings)
      : text_(text),
        record_(record),
        warnings_(warnings),
        game_(record.start().clone()),
        is_5d_(game_->has_long_turns()),
        takes_main_line_(is_5d_) {}

  std::unique_ptr<Game> run() {
    try {
      for (; index_ < text_.tokens.size(); ++index_) take(text_.tokens[index_]);
    } catch (const Error& error) {
      throw Finding{error.what(), text_.tokens[index_].at};
    }
    if (!brackets_.empty()) {
      submit();
      throw Finding{"this variation is never closed: add a ')'", brackets_.back().at};
    }
    end_line();
    record_.anchor_result();
    const int end = record_.end_of(0);
    join_analysis(end);
    // In 5DPGN the main line may end within brackets, and any game may have turns after its end.
    if (node_ != end) return record_.position_at(end).clone();
    return std::move(game_);
  }

 private:
  struct Bracket {
    int origin, branch_point;  // the nodes to return to, and to branch from
    std::uint32_t at;
  };

  Node& node() { return record_[node_]; }
  bool is_imported() const { return !text_.position.empty(); }

  void take(const Token& token) {
    const std::string_view text = token.text;
    switch (token.kind) {
      case TokenKind::kWord:
        return take_move(token);
      case TokenKind::kMark:
        submit();
        before_move_ = true;
        return;
      case TokenKind::kComment:
        return take_comment(comment_inside(token, text_.is_quoted));
      case TokenKind::kNote:
      case TokenKind::kLineComment:
        return add_note(token, comment_here());
      case TokenKind::kIgnored:
        return take_suffix(text);
      case TokenKind::kOpen:
        return open_variation(token);
      case TokenKind::kClose:
        return close_variation();
      case TokenKind::kNag:
        return take_nag(text.substr(1));
      case TokenKind::kAssessment:
        return take_assessment(nag_of_assessment(text));
      case TokenKind::kResult:
        return take_result(text);
      default:
        throw Error(Fault::kArgument,
                    text == "{" ? "this comment is never closed: add a '}'"
                    : text == "["
                        ? "this is neither a header such as [Board \"Standard\"] nor a whole 5DFEN block"
                        : quoted(text) + " does not belong here: remove it, or put it in a {comment}");
    }
  }

  void take_move(const Token& token) {
    const std::string_view word = token.text;
    if (is_5d_ && node_ == 0 && !is_imported() && is_pass(word)) return;
    if (word == "--" && !game_->has_null_move()) return;
    play(token);
    last_move_at_ = token.at;
    if (open_turn_) {
      node().move_notes.push_back(std::exchange(static_cast<Notes&>(node()), {}));
    } else {
      add_node();
    }
    add_waiting_nags();
    take_suffix(word);
  }

  // The "!" or "?" with which a word may end.
  void take_suffix(std::string_view word) {
    const std::string_view marked = word.substr(0, word.find_last_not_of("+*#~") + 1);
    const std::string_view suffix = marked.substr(
        std::max(marked.find_last_not_of("!?") + 1, marked.size() - std::min<std::size_t>(marked.size(), 2)));
    if (!suffix.empty())
      node().add_nag(1 + static_cast<int>(std::ranges::find(kNagSuffixes, suffix) - kNagSuffixes.begin()));
  }

  void play(const Token& token) {
    if (is_imported() && is_5d_) return game_->push(token.text);
    try {
      return play_written_move(*game_, token.text, false);
    } catch (const Error& error) {
      if (error.fault() != Fault::kIllegalMove || !lacks_slash(token)) throw;
    }
    play_written_move(*game_, token.text, false);
  }

  bool is_playable(std::string_view word) {
    try {
      play_written_move(*game_, word, false);
      game_->pop();
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  // Submits White's turn, if the move is Black's.
  bool lacks_slash(const Token& token) {
    if (!open_turn_ || game_->seat_to_move() != Seat(0) || !game_->why_not("submit").empty()) return false;
    game_->push("submit");
    if (!is_playable(token.text)) return false;
    close_turn();
    if (!std::exchange(lacked_slash_, true))
      warnings_.push_back(
          {"White cannot make this move, so a '/' is taken to be missing here and wherever else that is so",
           token.at});
    return true;
  }

  void add_node() {
    if (const std::optional<int> end = brackets_.empty() ? std::exchange(result_node_, {}) : std::nullopt)
      record_[*end].ending = {std::string(record_.headers().get("Result")),
                              std::string(record_.headers().get("Termination"))};
    const int parent = node_;
    node_ = record_.append(parent, is_5d_ ? "" : game_->last_turn());
    node().starting_comment = std::exchange(waiting_comment_, "");
    std::vector<int>& siblings = record_[parent].variations;
    if (takes_main_line_) std::swap(siblings.front(), siblings.back());
    open_turn_ = takes_main_line_ = is_5d_;
    before_move_ = false;
  }

  void close_turn() {
    open_turn_ = false;
    node().move = game_->last_turn();
    if (std::ranges::all_of(node().move_notes, &Notes::empty)) node().move_notes = {};
  }

  void submit() {
    if (!open_turn_) return;
    try {
      game_->push("submit");
    } catch (const Error&) {
      throw Finding{"the turn that ends here is illegal: " + game_->why_not("submit"), last_move_at_};
    }
    close_turn();
  }

  std::string& comment_here() { return before_move_ ? waiting_comment_ : node().comment; }

  void take_comment(std::string inside) {
    if (std::optional<GameEnd> ending = before_move_ ? std::nullopt : take_result_tag(inside))
      node().ending = std::move(ending);
    append_words(comment_here(), unescape_comment(inside));
  }

  void take_nag(std::string_view digits) { node().add_nag(whole_number(digits).value_or(-1)); }

  void take_assessment(int nag) {
    if (stands_before_its_move(nag)) {
      waiting_nags_.push_back(nag);
    } else {
      node().add_nag(nag);
    }
  }

  void add_waiting_nags() {
    for (const int nag : std::exchange(waiting_nags_, {})) node().add_nag(nag);
  }

  void take_result(std::string_view word) {
    if (word == "*") return;
    std::string result;
    for_each_character(plain_signs(word), [&](char32_t c, std::string_view /*rest*/) {
      if (c != ' ') result += c == U'½' ? "1/2" : std::string(1, static_cast<char>(c));
    });
    if (brackets_.empty()) {
      if (!is_result(record_.headers().get("Result"))) record_.state_result(result);
      // The game ended here, if more turns follow.
      if (node_ != 0) result_node_ = node_;
    } else if (node_ == brackets_.back().branch_point) {
      append_words(comment_here(), result);
    } else if (!node().ending) {
      node().ending = {result};
    }
  }

  // Analysis after the game's end is written as a variation that repeats the last turn.
  void join_analysis(int end) {
    if (end == 0 || !record_[end].ending) return;
    for (const int twin : std::vector(record_[record_[end].parent].variations)) {
      const Node& repeat = record_[twin];
      if (twin == end || repeat.move != record_[end].move || repeat.has_notes() || repeat.variations.empty())
        continue;
      for (const int child : std::exchange(record_[twin].variations, {})) {
        record_[child].parent = end;
        record_[end].variations.push_back(child);
      }
      record_.remove(twin);
    }
  }

  // A line may end on a try that fails, or as the clock runs out. That is no turn, so it becomes a comment.
  void keep_attempt(const std::string& obstacle) {
    warnings_.push_back({"the turn that ends here cannot be submitted, and is kept as a comment: " + obstacle,
                         last_move_at_});
    const std::string moves = game_->last_turn();
    game_->pop_turn();
    const Node attempt = node();
    std::vector<int>& siblings = record_[attempt.parent].variations;
    if (siblings[0] == node_) std::swap(siblings.front(), siblings.back());
    siblings.pop_back();
    node().is_removed = true;
    node_ = attempt.parent;
    append_words(node().comment, attempt.starting_comment);
    append_words(node().comment, moves + " cannot be submitted: " + obstacle + ".");
    for (const Notes& notes : attempt.move_notes) append_words(node().comment, notes.comment);
    append_words(node().comment, attempt.comment);
    if (attempt.ending && !brackets_.empty()) append_words(node().comment, attempt.ending->result);
    open_turn_ = false;
  }

  void end_line() {
    if (const std::string obstacle = open_turn_ ? game_->why_not("submit") : ""; !obstacle.empty())
      keep_attempt(obstacle);
    submit();
    append_words(node().comment, std::exchange(waiting_comment_, ""));
    add_waiting_nags();
  }

  // A '/' may stand for any turn's mark. Where it cannot here, its writer may have meant Black's last turn.
  bool slash_means_black(std::size_t slash) {
    const auto word = std::find_if(text_.tokens.begin() + static_cast<std::ptrdiff_t>(slash) + 1,
                                   text_.tokens.end(), [](const Token& token) { return !is_note(token); });
    if (game_->seat_to_move() != Seat(0) || word == text_.tokens.end() || word->kind != TokenKind::kWord ||
        is_playable(word->text))
      return false;
    game_->pop_turn();
    const bool is_blacks = is_playable(word->text);
    game_->push_turn(node().move);
    if (is_blacks)
      warnings_.push_back(
          {"White cannot make this move, so the variation is taken to replace Black's last turn", word->at});
    return is_blacks;
  }

  // A 5D variation shows by its first turn's colour which convention it follows.
  bool replaces_last_turn() {
    constexpr std::size_t kFurthestMark = 3;
    if (!is_5d_) return true;
    for (std::size_t index = index_ + 1, seen = 0; seen < kFurthestMark && index < text_.tokens.size();
         ++index) {
      const Token& token = text_.tokens[index];
      seen += is_note(token) ? 0 : 1;
      if (token.kind == TokenKind::kMark)
        return token.text == "/" ? slash_means_black(index)
                                 : is_blacks_mark(token.text) != (game_->seat_to_move() == Seat(1));
    }
    return false;
  }

  void open_variation(const Token& token) {
    if (length(brackets_) == kMostNesting) throw_too_deep();
    submit();
    const int origin = node_;
    if (node_ != 0 && replaces_last_turn()) {
      game_->pop_turn();
      node_ = node().parent;
      takes_main_line_ = false;
    }
    brackets_.push_back({origin, node_, token.at});
    before_move_ = true;
  }

  void close_variation() {
    if (brackets_.empty()) throw Error(Fault::kArgument, "this ')' closes no variation: remove it");
    end_line();
    const Bracket bracket = brackets_.back();
    brackets_.pop_back();
    for (; node_ != bracket.branch_point; node_ = node().parent) game_->pop_turn();
    node_ = bracket.origin;
    if (bracket.origin != bracket.branch_point) game_->push_turn(node().move);
    before_move_ = takes_main_line_ = is_5d_;
  }

  const GameText& text_;
  Record& record_;
  Warnings& warnings_;
  std::unique_ptr<Game> game_;
  bool is_5d_;
  std::size_t index_ = 0;
  int node_ = 0;
  std::optional<int> result_node_;
  std::vector<Bracket> brackets_;
  std::string waiting_comment_;
  std::vector<int> waiting_nags_;
  std::uint32_t last_move_at_ = 0;
  bool open_turn_ = false;  // a 5D turn has moves, and no submit yet
  bool before_move_ = false, lacked_slash_ = false, takes_main_line_;
};

}  // namespace

std::unique_ptr<Game> replay(const GameText& text, Record& record, Warnings& warnings) {
  return Replay(text, record, warnings).run();
}

}  // namespace pyboard::records
