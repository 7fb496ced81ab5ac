#include "learning/game_log.h"

#include "base/error.h"
#include "base/text.h"

namespace pyboard {

namespace {

constexpr int kLogVersion = 1;

std::string ending_of(const LoggedGame& game) {
  if (!game.finished) return "unfinished";
  return game.winner == kNoSeat ? "drawn" : "won " + std::to_string(game.winner);
}

std::string scores_of(const LoggedTurn& turn) {
  std::string text;
  for (const int score : turn.scores) text += std::to_string(score) + ",";
  return text.empty() ? "?" : text.substr(0, text.size() - 1);
}

class LogReader {
 public:
  explicit LogReader(std::string_view text) : lines_(fields(text, '\n')) {}

  GameLog read() {
    GameLog log{read_header()};
    for (Scanner line = next_line(); !line.take("end"); line = next_line()) {
      if (!line.take("game ")) fail("'game' or 'end' should come here");
      log.games.push_back(read_game(line.rest()));
    }
    while (number_ < length(lines_)) {
      if (!next_line().done()) fail("there is text after 'end'");
    }
    return log;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(Fault::kArgument, "line " + std::to_string(number_) + ": " + cause);
  }

  Scanner next_line() {
    if (number_ == length(lines_)) fail("the file is cut short");
    const std::string_view line = lines_[number_++];
    return Scanner(line.substr(0, line.find_last_not_of(kBlanks) + 1));
  }

  std::string read_header() {
    Scanner line = next_line();
    line.take("\xef\xbb\xbf");
    const std::optional<int> version = line.take("pyboard games ") ? line.take_number() : std::nullopt;
    if (!version || !line.take(" ")) fail("these are not games that pyboard's self-play wrote");
    if (version != kLogVersion)
      fail("version " + std::to_string(*version) + " is unknown to this one: upgrade pyboard");
    return std::string(line.rest());
  }

  LoggedGame read_game(std::string_view start) {
    LoggedGame game{.start = std::string(start), .first_line = number_};
    for (;;) {
      Scanner line = next_line();
      if (line.take("won ")) {
        const std::optional<int> seat = whole_number(line.rest());
        if (!seat) fail(quoted(line.rest()) + " is not a seat");
        game.winner = Seat(*seat);
      }
      game.finished = game.winner != kNoSeat || line.rest() == "drawn";
      if (game.finished || line.rest() == "unfinished") return game;
      game.turns.push_back(read_turn(line));
    }
  }

  LoggedTurn read_turn(Scanner line) const {
    if (line.take("? ")) return {std::string(line.rest())};
    std::vector<int> scores;
    for (bool more = true; more;) {
      const int sign = line.take("-") ? -1 : 1;
      const std::optional<int> size = line.take_number();
      more = line.take(",");
      if (!size || !(more || line.take(" ")))
        fail("a score and a turn, or the game's ending, should come here");
      scores.push_back(sign * *size);
    }
    return {std::string(line.rest()), std::move(scores)};
  }

  std::vector<std::string_view> lines_;
  int number_ = 0;  // of the last line that was read, from 1
};

}  // namespace

std::string write_game_log(const GameLog& log) {
  std::string text = "pyboard games " + std::to_string(kLogVersion) + " " + log.game + "\n";
  for (const LoggedGame& game : log.games) {
    text += "game " + game.start + "\n";
    for (const LoggedTurn& turn : game.turns) text += scores_of(turn) + " " + turn.text + "\n";
    text += ending_of(game) + "\n";
  }
  return text + "end\n";
}

GameLog read_game_log(std::string_view text) { return LogReader(text).read(); }

}  // namespace pyboard
