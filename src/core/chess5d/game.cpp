// What every game offers, in terms of 5D's moves. It needs no board, and so is compiled once.
#include "chess5d/game.h"

#include <utility>

#include "base/text.h"

namespace pyboard {

namespace {

// A board's name may hold a space, as in "(L0 T1)".
std::vector<std::string_view> written_moves(std::string_view text) {
  std::vector<std::string_view> moves;
  for (const std::string_view word : split(text)) {
    if (moves.empty() || std::ranges::count(moves.back(), '(') <= std::ranges::count(moves.back(), ')')) {
      moves.push_back(word);
    } else {
      moves.back() = {moves.back().begin(), word.end()};
    }
  }
  return moves;
}

}  // namespace

int Chess5d::active_timelines() const {
  return static_cast<int>(std::ranges::count(timelines(), true, &TimelineInfo::active));
}

void Chess5d::push_san(std::string_view text, bool /*may_roll*/) {
  try {
    return push(parse_san(text));
  } catch (const Error& error) {
    if (error.fault() != Fault::kInvalidMove || written_moves(text).size() < 2) throw;
  }
  int played = 0;
  try {
    for (const std::string_view move : written_moves(text)) {
      push(parse_san(move));
      ++played;
    }
  } catch (const Error&) {
    for (; played > 0; --played) pop();
    throw;
  }
}

void Chess5d::pop_turn() {
  pop();
  while (mid_turn()) pop();
}

std::string Chess5d::why_not(std::string_view word) const {
  try {
    return word == "submit" ? submit_obstacle() : move_obstacle(parse_move(word));
  } catch (const Error& error) {
    return bare_cause(error);
  }
}

std::vector<std::string> Chess5d::finished_turns() const {
  std::vector<std::string> finished;
  std::string turn;
  for (const std::string& word : history()) {
    if (word == "submit") {
      finished.push_back(std::exchange(turn, ""));
    } else {
      append_words(turn, word);
    }
  }
  return finished;
}

std::string Chess5d::san(std::string_view moves, bool full) const {
  std::vector<std::string_view> words = split(moves, " \t\r\n,");
  if (words.size() > 1 && words.back() == "submit") words.pop_back();
  if (words.size() < 2) return move_san(parse_move(words.empty() ? "" : words[0]), full);
  const std::unique_ptr<Game> trial = clone();
  std::string spelled;
  for (const std::string_view word : words) {
    append_words(spelled, trial->san(word, full));
    trial->push(word);
  }
  return spelled;
}

std::string_view Chess5d::check_mark(Control& control) const {
  return !is_check() ? "" : is_softmate(control) ? "*" : Game::check_mark(control);
}

}  // namespace pyboard
