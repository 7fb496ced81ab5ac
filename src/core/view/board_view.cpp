#include "view/board_view.h"

#include "records/json_form.h"
#include "view/words.h"

namespace pyboard::view {

JsonOut board_view(const Game& game) {
  JsonOut view = JsonOut::object({{"version", records::kJsonVersion},
                                  {"game", game.name()},
                                  {"position", game.position()},
                                  {"turn", game.seat_key(game.seat_to_move())},
                                  {"ply", game.turns_played()},
                                  {"seat", game.seat_to_move()},
                                  {"seat_names", game.seat_names()}});
  game.add_view(view);
  return view;
}

std::optional<Verdict> timely_verdict(const Game& game) {
  Control control;
  control.set_timeout(kVerdictSeconds);
  try {
    return game.verdict(control);
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    return std::nullopt;
  }
}

JsonOut standing(const Game& game, Control& control) {
  const Verdict verdict = game.verdict(control);
  return JsonOut::object(
      {{"status", status_word(game, verdict)},
       {"termination", text_or_null(verdict.rule)},
       {"winner", text_or_null(verdict.winner < 0 ? "" : game.seat_key(verdict.winner))},
       {"result", text_or_null(verdict.rule.empty() ? "" : result_text(game.seats(), verdict.winner))}});
}

}  // namespace pyboard::view
