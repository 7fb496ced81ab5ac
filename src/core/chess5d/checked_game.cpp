#include "chess5d/checked_game.h"

#include "base/text.h"
#include "chess/board_text.h"
#include "chess5d/notation/fen.h"
#include "chess5d/notation/san.h"
#include "chess5d/rules/piece_moves.h"
#include "chess5d/rules/reasons.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

std::unique_ptr<Game> open(std::span<const std::string_view> start) {
  return std::make_unique<Game5d>(parse_start(start));
}

std::unique_ptr<Chess5d> open_file(const FileStart& start) {
  return std::make_unique<Game5d>(parse_start(start));
}

std::uint64_t Game5d::with_rules(std::uint64_t key) const {
  key = combine(key, multiverse_.rules().geometry.area);
  for (const Piece piece : multiverse_.rules().promotions)
    key = combine(key, static_cast<std::uint64_t>(piece));
  return key;
}

Move Game5d::checked(const Move& move) const {
  if (const std::optional<Move> complete = playable(multiverse_, move)) return *complete;
  throw Error(Fault::kIllegalMove,
              to_text(move) + " is illegal: " + why_unplayable(multiverse_, move, Numbering::kWire));
}

void Game5d::push(std::string_view word) {
  if (word == "submit") {
    submit();
  } else {
    push(parse_move(word));
  }
}

void Game5d::push(const Move& move) {
  const Move complete = checked(move);
  if (const std::string_view limit = limit_passed(multiverse_, complete); !limit.empty())
    throw Error(Fault::kLimit, to_text(complete) + " goes past the limit of " + std::string(limit));
  words_.push_back({complete, false, multiverse_.play_unchecked(complete)});
}

void Game5d::submit() {
  const std::string obstacle = chess5d::submit_obstacle(multiverse_, Numbering::kWire);
  if (!obstacle.empty()) throw Error(Fault::kIllegalMove, "cannot submit: " + obstacle);
  words_.push_back({{}, true});
  multiverse_.submit_unchecked();
}

void Game5d::push_turn(std::string_view turn) {
  std::vector<std::string_view> words = split(turn, " \t\r\n,");
  if (!words.empty() && words.back() == "submit") words.pop_back();
  const std::size_t before = words_.size();
  try {
    for (const std::string_view word : words) push(parse_move(word));
    submit();
  } catch (const Error&) {
    while (words_.size() > before) pop();
    throw;
  }
}

Turn Game5d::parse_turn(std::string_view turn) const {
  Game5d trial = *this;
  trial.push_turn(turn);
  Turn moves;
  for (std::size_t index = words_.size(); index + 1 < trial.words_.size(); ++index)
    moves.push_back(trial.words_[index].move);
  return moves;
}

void Game5d::pop() {
  if (words_.empty()) throw_nothing_to_undo();
  if (words_.back().submit) {
    multiverse_.undo_submit();
  } else {
    multiverse_.undo(words_.back().move, words_.back().branched);
  }
  words_.pop_back();
}

Multiverse Game5d::rewound(std::size_t words_kept) const {
  Game5d earlier = *this;
  while (earlier.words_.size() > words_kept) earlier.pop();
  return std::move(earlier.multiverse_);
}

Multiverse Game5d::at_start_of_turn() const {
  std::size_t kept = words_.size();
  while (kept > 0 && !words_[kept - 1].submit) --kept;
  return kept == words_.size() ? multiverse_ : rewound(kept);
}

std::vector<std::string> Game5d::history() const {
  std::vector<std::string> texts;
  texts.reserve(words_.size());
  for (const Word& word : words_) texts.push_back(word.submit ? "submit" : to_text(word.move));
  return texts;
}

std::string Game5d::last_turn() const {
  const auto last = words_.rbegin() + (words_.empty() || mid_turn() ? 0 : 1);
  std::string text;
  for (auto word = std::find_if(last, words_.rend(), std::mem_fn(&Word::submit)).base(); word != last.base();
       ++word)
    append_words(text, to_text(word->move));
  return text;
}

std::unique_ptr<Game> Game5d::without_history() const {
  return open_file({"", file_fen(), "", "", "", promotions()});
}

// A pass copies each board of the present that is still to be played.
std::unique_ptr<Game> Game5d::after_pass() const {
  Multiverse passed = multiverse_;
  const Ply present = passed.present_ply();
  for (Line line = passed.lowest_active_line(); line <= passed.highest_active_line(); ++line) {
    Timeline& timeline = passed.timeline(line);
    if (passed.is_playable(line) && timeline.last_ply() == present)
      timeline.push(Board(timeline.head().board));
  }
  if (has_threat(passed)) throw_pass_in_check();
  return std::make_unique<Game5d>(parse_start(split(start_text(passed))));
}

std::optional<Move> Game5d::last_move() const {
  return mid_turn() ? std::optional(words_.back().move) : std::nullopt;
}

std::vector<std::pair<Move, int>> Game5d::moves_played() const {
  std::vector<std::pair<Move, int>> moves;
  int colour = (seat_to_move() + turns_played()) % 2;
  for (const Word& word : words_) {
    if (word.submit) {
      colour ^= 1;
    } else {
      moves.emplace_back(word.move, colour);
    }
  }
  return moves;
}

std::string Game5d::submit_obstacle() const {
  return chess5d::submit_obstacle(multiverse_, Numbering::kFile);
}

std::string Game5d::start() const { return start_text(rewound(0)); }

std::string Game5d::fen() const { return blocks_text(at_start_of_turn(), Numbering::kWire); }

std::string Game5d::file_fen() const { return blocks_text(at_start_of_turn(), Numbering::kFile); }

std::string Game5d::diagram() const { return chess5d::diagram(multiverse_); }

Move Game5d::parse_san(std::string_view text) const { return chess5d::parse_san(multiverse_, text); }

std::string Game5d::move_san(const Move& move, bool full) const {
  return chess5d::san(multiverse_, checked(move), full);
}

std::pair<int, int> Game5d::size() const {
  return {multiverse_.rules().geometry.width, multiverse_.rules().geometry.height};
}

std::string Game5d::promotions() const { return promotion_letters(multiverse_.rules()); }

std::vector<TimelineInfo> Game5d::timelines() const {
  const Ply present = multiverse_.present_ply();
  std::vector<TimelineInfo> infos;
  for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line) {
    const Timeline& timeline = multiverse_.timeline(line);
    const bool active = multiverse_.is_active(line);
    const bool playable = multiverse_.is_playable(line);
    infos.push_back({line, timeline.first_ply(), timeline.last_ply(), active, playable,
                     active && playable && timeline.last_ply() == present, std::nullopt,
                     line_name(line, is_even(), Numbering::kFile)});
  }
  // The latest branches made the outermost timelines.
  std::array<int, 2> outermost = {length(infos) - 1, 0};
  Colour colour = multiverse_.mover();
  for (auto word = words_.rbegin(); word != words_.rend(); ++word) {
    if (word->submit) colour = !colour;
    if (!word->branched) continue;
    infos[outermost[colour]].parent = {word->move.to.line, ply_of(word->move.to.turn, colour)};
    outermost[colour] += colour == kWhite ? -1 : 1;
  }
  return infos;
}

const Board& Game5d::board(Line line, Ply ply) const {
  const Snapshot* snapshot = ply >= 0 ? multiverse_.find(line, ply) : nullptr;
  if (snapshot == nullptr) {
    throw Error(Fault::kArgument, std::string(name_of(colour_of(ply))) + " has no board " +
                                      board_name(multiverse_, line, ply / 2, Numbering::kWire));
  }
  return snapshot->board;
}

std::string Game5d::squares(Line line, Ply ply) const { return square_letters(board(line, ply)); }

std::array<std::uint64_t, 15> Game5d::bitboards(Line line, Ply ply) const {
  const Board& pieces = board(line, ply);
  std::array<std::uint64_t, 15> sets = {pieces[kWhite], pieces[kBlack], pieces[kUnmoved]};
  for (const Square square : Squares{pieces.occupied()})
    sets[2 + static_cast<std::size_t>(pieces.piece_at(square))] |= bit(square);
  return sets;
}

std::vector<Move> Game5d::moves() const { return piece_moves(multiverse_); }

std::string Game5d::move_obstacle(const Move& move) const {
  const std::optional<Move> complete = playable(multiverse_, move);
  if (!complete) return why_unplayable(multiverse_, move, Numbering::kFile);
  const std::string_view limit = limit_passed(multiverse_, *complete);
  return limit.empty() ? "" : "it goes past the limit of " + std::string(limit);
}

bool Game5d::is_check() const {
  return mid_turn() ? is_in_check(at_start_of_turn()) : is_in_check(multiverse_);
}

std::vector<CheckPath> Game5d::checks() const {
  std::vector<CheckPath> paths;
  for (const Path& check : find_checks(multiverse_)) {
    CheckPath& path = paths.emplace_back(CheckPath{
        colour_of(check.ply), {}, describe_threat(multiverse_, check, "attacks", Numbering::kFile)});
    for (int step = 0; step <= check.steps; ++step) {
      path.places.push_back(place_at(check.line_at(step), check.ply_at(step), check.square_at(step)));
    }
    if (check.line_step != 0 || check.turn_step != 0) continue;
    std::vector<Place> crossed;
    for (const Square square : Squares{between(check.from, check.to)})
      crossed.push_back(place_at(check.line, check.ply, square));
    if (check.to < check.from) std::ranges::reverse(crossed);
    path.places.insert(path.places.begin() + 1, crossed.begin(), crossed.end());
  }
  return paths;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
