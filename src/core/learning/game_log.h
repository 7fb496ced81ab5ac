// The text in which self-play keeps its games. docs/formats.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/export.h"
#include "game/seat.h"

namespace pyboard {

struct LoggedTurn {
  std::string text;
  // In 5D the mover's score, and in Gype each seat's chance in millionths, from the mover on. A turn that was
  // played for variety has none.
  std::vector<int> scores = {};
};

struct LoggedGame {
  std::string start;
  std::vector<LoggedTurn> turns = {};
  bool finished = false;
  Seat winner = kNoSeat;
  int first_line = 0;  // in the text that it was read from, where its turns follow on a line each
};

struct GameLog {
  std::string game;
  std::vector<LoggedGame> games = {};
};

PYBOARD_EXPORT std::string write_game_log(const GameLog& log);
// It checks the form alone, and plays no turn.
GameLog read_game_log(std::string_view text);

}  // namespace pyboard
