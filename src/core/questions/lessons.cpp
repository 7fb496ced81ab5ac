// Whether a turn meets the goal of a lesson. docs/browser.md lists the goals.
#include "base/text.h"
#include "questions/answers.h"
#include "view/board_view.h"

namespace pyboard::questions {

namespace {

// A place is the end of a move's text, or a whole board that a 5D move jumps to.
bool reaches(std::string_view move, std::string_view place) {
  return place.ends_with(')') ? move.find(place, 1) != std::string_view::npos : move.ends_with(place);
}

bool meets(Game& game, const std::string& turn, const std::string& goal) {
  const Seat mover = game.seat_to_move();
  game.push_turn(turn);
  const std::vector<std::string_view> words = split(goal);
  if (goal == "turn") return true;
  if (goal == "win") return view::timely_verdict(game).value_or(Verdict()).winner == mover;
  if (words.size() != 2 || words[0] != "reach")
    throw Error(Fault::kArgument, quoted(goal) + " is not a goal: write turn, win or reach PLACE");
  const std::string played = game.last_turn();
  return std::ranges::any_of(split(game.without_rolls(played)),
                             [&](std::string_view move) { return reaches(move, words[1]); });
}

}  // namespace

JsonOut answer_goal(const Fields& request) {
  return JsonOut::object({{"met", meets(*position_in(request), request.text("turn"), request.text("goal"))}});
}

}  // namespace pyboard::questions
