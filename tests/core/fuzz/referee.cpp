// Players who are not trusted, and a stored referee that may be damaged.
#include "referee/referee.h"

#include <span>

#include "base/text.h"
#include "engine/open.h"
#include "targets.h"

namespace pyboard::fuzz {

namespace {

using referee::Referee;

// The first lines are a game's name, a position and a clock.
Referee opened(const std::vector<std::string_view>& lines, const referee::Now& now) {
  const std::unique_ptr<Game> game = open_game(lines[0], lines[1]);
  referee::Terms terms{.seed = 1, .verdict_seconds = 0.2};
  if (!lines[2].empty())
    terms.clocks.assign(static_cast<std::size_t>(game->seats()), referee::parse_time_control(lines[2]));
  return {*game, terms, now};
}

// A letter for the action, a digit for the seat, and any text.
void act(Referee& referee, std::string_view line) {
  const Seat seat(line[1] - '0');
  const std::string_view text = line.substr(2);
  if (line[0] == 'p') referee.play(seat, text);
  if (line[0] == 'r') referee.resign(seat);
  if (line[0] == 'd') referee.offer_draw(seat);
  if (line[0] == 'h') referee.set_header(text.substr(0, text.find('=')), std::string(text));
  // Few texts are legal turns, so this one plays whatever comes first.
  if (line[0] != 'a') return;
  const std::unique_ptr<Game> board = referee.board();
  Control control;
  control.set_timeout(0.2);
  if (const std::optional<std::string> turn = board->turns()->next(control))
    referee.play(board->seat_to_move(), *turn);
}

std::string result_of(Referee& referee) { return std::string(referee.record().headers().get("Result")); }

}  // namespace

// A refusal changes nothing, a result is final, and what is stored is restored.
void fuzz_referee(std::string_view text) {
  double seconds = 0;
  const referee::Now now = [&] { return seconds; };
  const std::vector<std::string_view> lines = fields(text, '\n');
  if (lines.size() < 3) return;
  Referee referee =
      text.starts_with('{') ? Referee::restored(parse_request(lines[0]), now) : opened(lines, now);
  for (const std::string_view line : std::span(lines).subspan(3)) {
    if (line.size() < 2) continue;
    if (line[0] == 'w') seconds += static_cast<unsigned char>(line[1]) / 16.0;
    const std::string before = referee.stored().text();
    const std::string result = result_of(referee);
    const bool was_over = referee.record()[referee.node()].ending.has_value();
    try {
      act(referee, line);
    } catch (const Error&) {
      require(referee.stored().text() == before);
    }
    require(!was_over || result_of(referee) == result);
  }
  const std::string stored = referee.stored().text();
  require_no_error([&] { require(Referee::restored(parse_request(stored), now).stored().text() == stored); });
}

}  // namespace pyboard::fuzz
