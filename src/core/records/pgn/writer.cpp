#include "records/pgn/writer.h"

#include <span>

#include "base/text.h"
#include "records/pgn/result_tag.h"
#include "records/pgn/start.h"
#include "records/tokens/escapes.h"
#include "records/tokens/shapes.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

// Orthodox PGN and Gype put a variation after the turn that it replaces. 5DPGN puts it before.
//
// PGN has no place for a turn after the game's end. So that is a variation which repeats the last turn.
class Movetext {
 public:
  Movetext(const Record& record, bool full)
      : record_(record),
        game_(record.start().clone()),
        full_(full),
        is_5d_(game_->has_long_turns()),
        // Some programs count the marks from White's first turn, whoever has it.
        only_slashes_(is_5d_ && full && game_->seat_to_move() != Seat(0)),
        ply_(game_->seat_to_move() + std::int64_t{game_->seats()} * (game_->first_round() - 1)) {
    const Node& root = record[0];
    // With no turn to repeat, only a tag can say that the game was over.
    played_end_ = root.ending && !root.variations.empty() ? kNoNode : record.end_of(0);
    for (const int nag : root.nags) add('$' + std::to_string(nag));
    add_comment(root.comment, played_end_ == 0 ? std::nullopt : root.ending);
    if (!root.variations.empty()) add_line(root.variations[0], 0);
  }

  void add(std::string_view word, char gap = ' ') {
    if (!text_.empty() && !std::exchange(after_bracket_, false)) text_ += gap;
    text_ += word;
  }
  const std::string& text() const { return text_; }

 private:
  // The headers give the result of the game's last turn, and its repeat has no notes.
  enum class Role : std::uint8_t { kUsual, kLast, kRepeat };

  void add_comment(std::string_view comment, const std::optional<GameEnd>& ending = {}) {
    std::string inside = ending ? result_tag(*ending) : "";
    append_words(inside, escape_comment(comment));
    if (!inside.empty()) add('{' + inside + "}");
  }

  // A variation's first turn has its alternatives beside it, and not inside it.
  void add_line(int first, int nesting) {
    if (nesting > kMostNesting) throw_too_deep();
    int played = 0;
    bool interrupted = true;
    for (int number = first;; number = record_[number].variations[0]) {
      const Node& node = record_[number];
      const bool ends_game = number == played_end_ && nesting == 0;
      std::vector<int> others;
      if (played++ > 0 || nesting == 0)
        others.assign(record_[node.parent].variations.begin() + 1, record_[node.parent].variations.end());
      if (ends_game && !node.variations.empty()) others.push_back(number);
      if (is_5d_) add_variations(others, nesting);
      const Role role = ends_game ? Role::kLast : number == played_end_ ? Role::kRepeat : Role::kUsual;
      add_turn(node, interrupted || (is_5d_ && !others.empty()), role);
      if (!is_5d_ && !others.empty()) {
        game_->pop_turn();
        add_variations(others, nesting);
        game_->push(node.move);
      }
      interrupted = !is_5d_ && (!others.empty() || text_.ends_with('}'));
      if (ends_game || node.variations.empty()) break;
    }
    for (; played > 0; --played) game_->pop_turn();
  }

  void add_variations(std::span<const int> firsts, int nesting) {
    for (const int first : firsts) {
      add("(", '\n');
      after_bracket_ = true;
      add_line(first, nesting + 1);
      text_ += ')';
    }
  }

  void add_mark(bool numbered) {
    const std::int64_t ply = ply_ + game_->turns_played();
    const bool starts_round = ply % game_->seats() == 0;
    if (starts_round || numbered) {
      add(only_slashes_ ? "/"
                        : std::to_string(ply / game_->seats() + 1) + (starts_round ? "."
                                                                      : is_5d_     ? "b."
                                                                                   : "..."),
          '\n');
    } else if (is_5d_) {
      add("/");
    }
  }

  void add_move(std::string_view move, const Notes& notes, const std::optional<GameEnd>& ending) {
    add(move);
    std::span<const int> nags = notes.nags;
    if (!nags.empty() && nags[0] >= 1 && nags[0] <= length(kNagSuffixes)) {
      text_ += kNagSuffixes[nags[0] - 1];
      nags = nags.subspan(1);
    }
    for (const int nag : nags) add('$' + std::to_string(nag));
    add_comment(notes.comment, ending);
  }

  void add_turn(const Node& node, bool numbered, Role role) {
    const Node bare;
    const Node& noted = role == Role::kRepeat ? bare : node;
    add_mark(numbered || (!is_5d_ && !noted.starting_comment.empty()));
    add_comment(noted.starting_comment);
    const std::vector<std::string> moves = play_and_spell_moves(*game_, node.move, full_);
    for (std::size_t index = 0; index + 1 < moves.size(); ++index)
      add_move(moves[index], noted.move_notes.empty() ? Notes() : noted.move_notes[index], {});
    add_move(moves.back(), noted, role == Role::kLast ? std::nullopt : noted.ending);
  }

  const Record& record_;
  std::unique_ptr<Game> game_;
  bool full_, is_5d_, only_slashes_, after_bracket_ = false;
  std::int64_t ply_;  // of the start, from the first round's
  int played_end_ = 0;
  std::string text_;
};

bool is_plain_result(std::string_view text) {
  Cursor in(text);
  return text.find_first_not_of("01234/-") == std::string_view::npos && result(in) && in.done();
}

}  // namespace

std::string write_pgn(const Record& record, bool full) {
  const SpelledStart start = spell_start(record, full);
  std::string text;
  for (const auto& [key, value] : start.headers.items())
    text.append("[").append(key).append(" \"").append(escape_header(value)).append("\"]\n");
  for (const std::string& block : start.blocks) text.append(block).append("\n");
  Movetext movetext(record, full);
  // 5DPGN has no word for a game that is still open, but a game with no moves needs an end.
  if (const std::string_view ending = start.headers.get("Result"); is_plain_result(ending)) {
    movetext.add(ending);
  } else if (!record.start().has_long_turns() || record[0].variations.empty()) {
    movetext.add("*");
  }
  return text.append(text.empty() ? "" : "\n").append(movetext.text()).append("\n");
}

}  // namespace pyboard::records
