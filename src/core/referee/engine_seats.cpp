#include "referee/engine_seats.h"

#include "engine/engine.h"
#include "engine/reports.h"

namespace pyboard::referee {

namespace {

// Players wait for it, so it is brief.
std::vector<SearchLine> quick_lines(const Game& game, Control& control) {
  SearchOptions options;
  options.nodes = 3000;
  return Engine({.threads = 1, .hash_megabytes = 1}).search(game, options, control).lines;
}

}  // namespace

std::string stand_ins_turn(const Game& game) {
  Control control;
  std::string best = quick_lines(game, control).at(0).turns[0];
  const std::unique_ptr<Game> after = game.clone();
  after->push_turn(best);
  if (after->verdict(control).rule.empty()) return best;
  // A roll in place is always legal, and never wins.
  return best.substr(0, best.find_first_of("-:")) + "@";
}

bool would_take_draw(const Game& game, Seat seat, int sharing) {
  constexpr int kClearlyLess = 700;  // in thousandths of what a draw gives
  Control control;
  control.set_timeout(1);
  try {
    const std::vector<SearchLine> lines = quick_lines(game, control);
    return !lines.empty() && shares_of(game, lines[0])[seat] < kClearlyLess / sharing;
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    return false;
  }
}

}  // namespace pyboard::referee
