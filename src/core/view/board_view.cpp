#include "view/board_view.h"

#include "chess/orthodox/game.h"
#include "records/writer.h"
#include "view/multiverse_view.h"
#include "view/table_view.h"
#include "view/words.h"

namespace pyboard::view {

JsonOut board_view(const Game& game) {
  JsonOut view = JsonOut::object({{"version", records::kJsonVersion},
                                  {"game", game.name()},
                                  {"position", game.position()},
                                  {"turn", seat_key(game, game.seat_to_move())},
                                  {"ply", game.turns_played()},
                                  {"seat", game.seat_to_move()},
                                  {"seat_names", game.seat_names()}});
  if (const auto* multiverse = dynamic_cast<const Chess5d*>(&game)) add_multiverse(*multiverse, view);
  if (const auto* table = dynamic_cast<const Gype*>(&game)) add_table(*table, view);
  if (const auto* orthodox = dynamic_cast<const Chess*>(&game)) view.add("board", orthodox->squares());
  return view;
}

JsonOut standing(const Game& game, Control& control) {
  const Verdict verdict = game.verdict(control);
  return JsonOut::object(
      {{"status", status_word(game, verdict)},
       {"termination", text_or_null(verdict.rule)},
       {"winner", text_or_null(verdict.winner < 0 ? "" : seat_key(game, verdict.winner))},
       {"result", text_or_null(verdict.rule.empty() ? "" : result_text(game.seats(), verdict.winner))}});
}

}  // namespace pyboard::view
