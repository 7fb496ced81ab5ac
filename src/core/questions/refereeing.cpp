// The referee of a game on one screen. The page keeps the record, and says how long the turn has taken.
#include "base/text.h"
#include "questions/answers.h"
#include "questions/edits.h"
#include "referee/referee.h"

namespace pyboard::questions {

JsonOut answer_referee(const Fields& request) {
  records::Record record = record_in_field(request, "record");
  const int node = node_along(record, request.numbers("path"));
  referee::Terms terms = referee::terms_in(request, record.start().seats());
  terms.verdict_seconds = referee::Terms().verdict_seconds;
  terms.seed = request.seed();
  if (request.has("clock")) record.set_header("TimeControl", request.text("clock"));
  referee::Referee referee(
      std::move(record), node, std::move(terms), [] { return 0.0; },
      request.has("spent") ? request.real("spent") : 0);
  // What a player does after the time has run out comes too late.
  const bool is_in_time = !referee.record()[node].ending && referee.node() == node;
  const std::string action = is_in_time ? request.text("action", "look") : "look";
  const Seat seat(request.number("seat", 0));
  for (const int each : is_in_time ? request.numbers("offers") : std::vector<int>())
    referee.offer_draw(Seat(each));
  if (action == "play") {
    referee.play(seat, request.text("turn"));
  } else if (action == "resign") {
    referee.resign(seat);
  } else if (action == "offer_draw") {
    referee.offer_draw(seat);
    referee.answer_offers(request.numbers("engines"));
  } else if (action != "look") {
    throw Error(Fault::kArgument,
                quoted(action) + " is not an action: ask for play, resign, offer_draw or look");
  }
  records::Record after = referee.record().copy();
  for (int step = referee.node(); request.flag("replaces") && step != node; step = after[step].parent)
    after.promote(step);
  JsonOut answer = whole_answer(after, referee.node());
  answer.add("standing", referee.standing());
  return answer;
}

}  // namespace pyboard::questions
