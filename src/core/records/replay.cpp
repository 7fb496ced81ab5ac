#include "records/replay.h"

#include "base/text.h"
#include "chess5d/game.h"
#include "records/assessments.h"
#include "records/escapes.h"
#include "records/guess.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

void add_to(std::string& text, std::string_view more) {
  text.append(text.empty() || more.empty() ? "" : " ").append(more);
}

// A comment that spans quoted lines has their marks in it.
std::string unquoted(std::string_view text) {
  std::vector<std::string_view> lines = fields(text, '\n');
  for (std::size_t index = 1; index < lines.size(); ++index) {
    while (lines[index].starts_with('>')) lines[index].remove_prefix(lines[index].starts_with("> ") ? 2 : 1);
  }
  return join(lines, "\n");
}

// Orthodox PGN and Gype put a variation after the turn that it replaces. 5DPGN puts it before.
class Replay {
 public:
  Replay(const GameText& text, Record& record, Warnings& warnings)
      : text_(text),
        record_(record),
        nodes_(record.nodes),
        warnings_(warnings),
        game_(record.start->clone()),
        multiverse_(game_->name() == "chess5d" ? static_cast<Chess5d*>(game_.get()) : nullptr),
        takes_main_line_(multiverse_ != nullptr) {
    nodes_.reserve(text.tokens.size() / 2 + 2);
  }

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
    // In 5DPGN the main line may end within brackets.
    while (!node().variations.empty()) game_->push_turn(nodes_[node_ = node().variations[0]].move);
    return std::move(game_);
  }

 private:
  struct Bracket {
    int origin, branch_point;  // the nodes to return to, and to branch from
    std::uint32_t at;
  };

  Node& node() { return nodes_[node_]; }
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
        return take_comment(text.substr(1, text.size() - 2));
      case TokenKind::kNote:
        return add_comment(text);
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
    if (multiverse_ != nullptr && node_ == 0 && !is_imported() && is_pass(word)) return;
    if (word == "--" && game_->name() != "chess") return;
    const std::string move = play(token);
    last_move_at_ = token.at;
    if (open_turn_) {
      add_to(node().move, move);
    } else {
      add_node(move);
    }
    add_waiting_nags();
    const std::string_view marked = word.substr(0, word.find_last_not_of("+*#~") + 1);
    const std::string_view suffix = marked.substr(
        std::max(marked.find_last_not_of("!?") + 1, marked.size() - std::min<std::size_t>(marked.size(), 2)));
    if (!suffix.empty())
      add_nag(1 + static_cast<int>(std::ranges::find(kNagSuffixes, suffix) - kNagSuffixes.begin()));
  }

  std::string play(const Token& token) {
    if (is_imported() && multiverse_ != nullptr) {
      multiverse_->push(multiverse_->parse_move(token.text));
      return to_text(multiverse_->last_move().value_or(Move5d()));
    }
    try {
      return play_written_move(*game_, token.text);
    } catch (const Error& error) {
      if (error.fault() != Fault::kIllegalMove || !lacks_slash(token)) throw;
    }
    return play_written_move(*game_, token.text);
  }

  bool is_playable(std::string_view word) const {
    try {
      multiverse_->parse_san(plain_signs(word));
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  // Submits White's turn, if the move is Black's.
  bool lacks_slash(const Token& token) {
    if (!open_turn_ || game_->seat_to_move() != Seat(0) || !multiverse_->submit_obstacle().empty())
      return false;
    multiverse_->submit();
    if (!is_playable(token.text)) return false;
    open_turn_ = false;
    if (!std::exchange(lacked_slash_, true))
      warnings_.push_back(
          {"White cannot make this move, so a '/' is taken to be missing here and wherever else that is so",
           token.at});
    return true;
  }

  void add_node(std::string move) {
    const int parent = std::exchange(node_, length(nodes_));
    nodes_.push_back({parent, std::move(move), std::exchange(waiting_comment_, "")});
    std::vector<int>& siblings = nodes_[parent].variations;
    siblings.push_back(node_);
    if (takes_main_line_) std::swap(siblings.front(), siblings.back());
    open_turn_ = takes_main_line_ = multiverse_ != nullptr;
    before_move_ = false;
  }

  void submit() {
    if (!std::exchange(open_turn_, false)) return;
    try {
      multiverse_->submit();
    } catch (const Error&) {
      throw Finding{"the turn that ends here is illegal: " + multiverse_->submit_obstacle(), last_move_at_};
    }
  }

  void take_comment(std::string_view inside) {
    add_comment(text_.is_quoted ? unescape_comment(unquoted(inside)) : unescape_comment(inside));
  }
  void add_comment(std::string_view comment) {
    add_to(before_move_ ? waiting_comment_ : node().comment, comment);
  }

  void take_nag(std::string_view digits) {
    const int nag = whole_number(digits).value_or(-1);
    if (nag < 0 || nag > kMostNag) throw Error(Fault::kArgument, "a NAG is from 0 to 999");
    add_nag(nag);
  }

  void take_assessment(int nag) {
    if (stands_before_its_move(nag)) {
      waiting_nags_.push_back(nag);
    } else {
      add_nag(nag);
    }
  }

  void add_waiting_nags() {
    for (const int nag : std::exchange(waiting_nags_, {})) add_nag(nag);
  }

  void add_nag(int nag) {
    std::vector<int>& nags = node().nags;
    if (!std::ranges::binary_search(nags, nag)) nags.insert(std::ranges::lower_bound(nags, nag), nag);
  }

  void take_result(std::string_view word) {
    if (!brackets_.empty() || word == "*" || record_.headers.get("Result", "*") != "*") return;
    std::string result;
    for_each_character(plain_signs(word), [&](char32_t c, std::string_view /*rest*/) {
      if (c != ' ') result += c == U'½' ? "1/2" : std::string(1, static_cast<char>(c));
    });
    record_.headers.set("Result", result);
  }

  // A line may end on a try that fails, or as the clock runs out. That is no turn, so it becomes a comment.
  void keep_attempt(const std::string& obstacle) {
    warnings_.push_back({"the turn that ends here cannot be submitted, and is kept as a comment: " + obstacle,
                         last_move_at_});
    while (game_->mid_turn()) game_->pop();
    const Node attempt = std::move(node());
    nodes_.pop_back();
    std::vector<int>& siblings = nodes_[attempt.parent].variations;
    if (siblings[0] == node_) std::swap(siblings.front(), siblings.back());
    siblings.pop_back();
    node_ = attempt.parent;
    add_to(node().comment, attempt.starting_comment);
    add_to(node().comment, attempt.move + " cannot be submitted: " + obstacle + ".");
    add_to(node().comment, attempt.comment);
    open_turn_ = false;
  }

  void end_line() {
    if (const std::string obstacle = open_turn_ ? multiverse_->submit_obstacle() : ""; !obstacle.empty())
      keep_attempt(obstacle);
    submit();
    add_to(node().comment, std::exchange(waiting_comment_, ""));
    add_waiting_nags();
  }

  // A '/' may stand for any turn's mark. Where it cannot here, its writer may have meant Black's last turn.
  bool slash_means_black(std::size_t slash) {
    const auto word =
        std::find_if(text_.tokens.begin() + static_cast<std::ptrdiff_t>(slash) + 1, text_.tokens.end(),
                     [](const Token& token) { return token.kind != TokenKind::kComment; });
    if (game_->seat_to_move() != Seat(0) || word == text_.tokens.end() || word->kind != TokenKind::kWord ||
        is_playable(word->text))
      return false;
    undo_turn(*game_);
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
    if (multiverse_ == nullptr || is_imported()) return true;
    for (std::size_t index = index_ + 1; index <= index_ + kFurthestMark && index < text_.tokens.size();
         ++index) {
      const Token& token = text_.tokens[index];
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
      undo_turn(*game_);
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
    for (; node_ != bracket.branch_point; node_ = node().parent) undo_turn(*game_);
    node_ = bracket.origin;
    if (bracket.origin != bracket.branch_point) game_->push_turn(node().move);
    before_move_ = takes_main_line_ = multiverse_ != nullptr;
  }

  const GameText& text_;
  Record& record_;
  std::vector<Node>& nodes_;
  Warnings& warnings_;
  std::unique_ptr<Game> game_;
  Chess5d* multiverse_;  // the same, in 5D
  std::size_t index_ = 0;
  int node_ = 0;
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
