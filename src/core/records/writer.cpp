#include "records/writer.h"

#include <span>

#include "base/text.h"
#include "records/escapes.h"
#include "records/json.h"
#include "records/shapes.h"
#include "records/start.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

// Calls `visit(node, the alternatives to it)` for `first` and what follows it, and each must play its turn. A
// variation's first turn has its alternatives beside it, not inside it.
template <class Visit>
void walk_line(const Record& record, Game& game, int first, int nesting, Visit visit) {
  if (nesting > kMostNesting) throw_too_deep();
  int played = 0;
  for (const Node* node = &record.nodes[first];; node = &record.nodes[node->variations[0]]) {
    const std::span<const int> siblings = record.nodes[node->parent].variations;
    visit(*node, played > 0 || nesting == 0 ? siblings.subspan(1) : std::span<const int>());
    ++played;
    if (node->variations.empty()) break;
  }
  for (; played > 0; --played) undo_turn(game);
}

class Movetext {
 public:
  Movetext(const Record& record, bool full)
      : record_(record),
        game_(record.start->clone()),
        full_(full),
        is_5d_(game_->name() == "chess5d"),
        // Some programs count the marks from White's first turn, whoever has it.
        only_slashes_(is_5d_ && full && game_->seat_to_move() != Seat(0)),
        ply_(game_->seat_to_move()) {
    if (game_->name() == "chess")
      ply_ += 2 * std::int64_t{whole_number(split(game_->fen()).back()).value_or(1) - 1};
    add_comment(record.nodes[0].comment);
    if (!record.nodes[0].variations.empty()) add_line(record.nodes[0].variations[0], 0);
  }

  void add(std::string_view word, char gap = ' ') {
    if (!text_.empty() && !std::exchange(after_bracket_, false)) text_ += gap;
    text_ += word;
  }
  const std::string& text() const { return text_; }

 private:
  void add_comment(std::string_view comment) {
    if (!comment.empty()) add('{' + escape_comment(comment) + "}");
  }

  void add_line(int first, int nesting) {
    bool interrupted = true;
    walk_line(record_, *game_, first, nesting, [&](const Node& node, std::span<const int> others) {
      if (is_5d_) add_variations(others, nesting);
      add_turn(node, interrupted || (is_5d_ && !others.empty()));
      if (!is_5d_ && !others.empty()) {
        undo_turn(*game_);
        add_variations(others, nesting);
        game_->push(node.move);
      }
      interrupted = !is_5d_ && (!others.empty() || !node.comment.empty());
    });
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

  void add_turn(const Node& node, bool numbered) {
    add_mark(numbered || (!is_5d_ && !node.starting_comment.empty()));
    add_comment(node.starting_comment);
    std::span<const int> nags = node.nags;
    add(play_and_spell(*game_, node.move, full_));
    if (!nags.empty() && nags[0] >= 1 && nags[0] <= length(kNagSuffixes)) {
      text_ += kNagSuffixes[nags[0] - 1];
      nags = nags.subspan(1);
    }
    for (const int nag : nags) {
      if (nag < 0 || nag > kMostNag) throw Error(Fault::kArgument, "a NAG is from 0 to 999");
      add('$' + std::to_string(nag));
    }
    add_comment(node.comment);
  }

  const Record& record_;
  std::unique_ptr<Game> game_;
  bool full_, is_5d_, only_slashes_, after_bracket_ = false;
  std::int64_t ply_;  // of the start, from the first round's
  std::string text_;
};

bool is_plain_result(std::string_view text) {
  Cursor in(text);
  return text.find_first_not_of("01234/-") == std::string_view::npos && result(in) && in.done();
}

void write_json_line(const Record& record, Game& game, int first, int nesting, std::string& text) {
  std::string_view gap;
  text += '[';
  walk_line(record, game, first, nesting, [&](const Node& node, std::span<const int> others) {
    text.append(std::exchange(gap, ", ")).append("{\"move\": ").append(json_string(node.move));
    text.append(", \"san\": ").append(json_string(play_and_spell(game, node.move)));
    text.append(", \"starting_comment\": ").append(json_string(node.starting_comment));
    text.append(", \"comment\": ").append(json_string(node.comment)).append(", \"nags\": [");
    for (const int nag : node.nags) text.append(text.ends_with('[') ? "" : ", ").append(std::to_string(nag));
    text += "], \"variations\": [";
    if (!others.empty()) undo_turn(game);
    for (const int other : others)
      write_json_line(record, game, other, nesting + 1, text.append(text.ends_with('[') ? "" : ", "));
    if (!others.empty()) game.push_turn(node.move);
    text += "]}";
  });
  text += ']';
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
  } else if (record.start->name() != "chess5d" || record.nodes[0].variations.empty()) {
    movetext.add("*");
  }
  return text.append(text.empty() ? "" : "\n").append(movetext.text()).append("\n");
}

std::string write_json(const Record& record) {
  std::string text = "{\"version\": " + std::to_string(kJsonVersion) +
                     ", \"game\": " + json_string(record.start->name()) + ", \"headers\": {";
  for (const auto& [key, value] : record.headers.items())
    text.append(text.ends_with('{') ? "" : ", ")
        .append(json_string(key))
        .append(": ")
        .append(json_string(value));
  text += "}, \"start\": " + json_string(record.start->start()) +
          ", \"comment\": " + json_string(record.nodes[0].comment) + ", \"turns\": ";
  if (record.nodes[0].variations.empty()) return text + "[]}";
  write_json_line(record, *record.start->clone(), record.nodes[0].variations[0], 0, text);
  return text + "}";
}

}  // namespace pyboard::records
