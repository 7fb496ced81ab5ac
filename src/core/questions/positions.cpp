// The questions about one position.
#include "base/text.h"
#include "engine/open.h"
#include "questions/answers.h"
#include "records/turns.h"
#include "review/openings/book.h"
#include "setup/setup.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard::questions {

namespace {

JsonOut outcome_of(const Game& game) {
  const std::optional<Verdict> verdict = view::timely_verdict(game);
  if (!verdict) return JsonOut::object({{"rule", "unknown"}, {"winner", -1}});
  return verdict->rule.empty() ? JsonOut()
                               : JsonOut::object({{"rule", verdict->rule}, {"winner", verdict->winner}});
}

// Null where that would keep a person waiting.
JsonOut viable_moves_of(const Chess5d& game) {
  constexpr double kMostSeconds = 0.25;
  Control control;
  control.set_timeout(kMostSeconds);
  try {
    return JsonOut::list_of(game.viable_moves(control), [](const Move5d& move) { return to_text(move); });
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    return {};
  }
}

JsonOut book_turns_of(const Game& game) {
  return JsonOut::list_of(review::Book::built_in().turns_at(game), [&](const review::BookTurn& each) {
    return JsonOut::object({{"move", each.turn},
                            {"san", records::play_and_spell(*game.clone(), each.turn)},
                            {"label", view::score_text(each.score, 0, view::score_sign(game))}});
  });
}

Seat seat_keyed(const Game& game, std::string_view key) {
  for (Seat seat{0}; seat < game.seats(); ++seat) {
    if (game.seat_key(seat) == key) return seat;
  }
  throw Error(Fault::kArgument, quoted(key) + " is not in play");
}

Spot spot_in(const Fields& request, std::string_view name) {
  const std::vector<int> numbers = request.numbers(name);
  if (numbers.size() != 3) throw Error(Fault::kArgument, quoted(name) + " must be [timeline, ply, square]");
  return {Line(numbers[0]), Ply(numbers[1]), numbers[2]};
}

std::string reason_against(Game& game, const Fields& request) {
  if (const Chess5d* multiverse = Chess5d::within(game); multiverse != nullptr && request.has("from")) {
    return multiverse->why_not_between(
        spot_in(request, "from"), request.has("to") ? std::optional(spot_in(request, "to")) : std::nullopt);
  }
  if (!request.has("cell")) return game.why_not(request.text("move"));
  if (request.has("ordering"))
    return Gype::within(game).why_not_swap(seat_keyed(game, request.text("ordering")), request.text("cell"));
  return Gype::within(game).why_not_next(join(request.texts("chain"), ":"), request.text("cell"));
}

}  // namespace

std::unique_ptr<Game> start_in(const Fields& request) {
  require_playable(request.text("game"));
  return open_game(request.text("game"), request.text("start"), request.seed());
}

std::unique_ptr<Game> position_in(const Fields& request) {
  std::unique_ptr<Game> game = start_in(request);
  for (const std::string& word : request.texts("words")) game->push(word);
  return game;
}

void require_playable(std::string_view game) {
  if (game != "chess5d" && game != "gype")
    throw Error(Fault::kArgument,
                "this board plays 5D chess and Table Gype. For orthodox chess, attach any chess GUI");
}

JsonOut saved(const Game& game, const JsonOut& headers) {
  return JsonOut::object(
      {{"game", game.name()}, {"start", game.start()}, {"words", game.history()}, {"headers", headers}});
}

JsonOut answer_variants(const Fields& /*request*/) {
  return JsonOut::object(
      {{"variants", JsonOut::list_of(variants(), [](const Variant& each) { return each.name; })},
       {"descriptions", JsonOut::list_of(variants(), [](const Variant& each) { return each.description; })}});
}

JsonOut answer_new(const Fields& request) {
  if (request.text("game") == "gype")
    return saved(*open_gype(request.number("players", 2), join(request.texts("rules"), ","), request.seed()));
  return saved(*open_chess5d({request.text("variant", ""), "", "", "", "", ""}));
}

JsonOut answer_view(const Fields& request) {
  const std::unique_ptr<Game> game = position_in(request);
  JsonOut answer = view::board_view(*game);
  answer.add({{"words", game->history()}, {"outcome", outcome_of(*game)}});
  answer.add("fen", game->file_fen());
  if (const Chess5d* multiverse = Chess5d::within(*game))
    answer.add({{"viable", viable_moves_of(*multiverse)},
                {"promotions", multiverse->promotions()},
                {"book", book_turns_of(*game)}});
  return answer;
}

JsonOut answer_choices(const Fields& request) {
  return Gype::within(*position_in(request)).choices(join(request.texts("chain"), ":"));
}

JsonOut answer_why_not(const Fields& request) {
  return JsonOut::object({{"reason", text_or_null(reason_against(*position_in(request), request))}});
}

JsonOut answer_reorder(const Fields& request) {
  const std::unique_ptr<Game> game = position_in(request);
  Gype& table = Gype::within(*game);
  const Seat seat = seat_keyed(table, request.text("seat"));
  const std::vector<std::string> cells = request.texts("cells");
  std::string order = cells.empty() ? table.best_order(seat, nullptr) : table.order(seat);
  if (!cells.empty()) {
    const std::vector<std::string> home = table.zones(seat).home;
    const auto first = std::ranges::find(home, cells.front());
    const auto second = std::ranges::find(home, cells.back());
    if (cells.size() != 2 || first == home.end() || second == home.end())
      throw Error(Fault::kArgument, "choose two of that seat's dice to swap");
    std::swap(order[first - home.begin()], order[second - home.begin()]);
  }
  table.arrange(seat, order);
  return JsonOut::object({{"start", table.position()}, {"order", order}});
}

JsonOut answer_setup(const Fields& request) {
  const std::vector<std::pair<std::string, std::string>> settings = request.pairs("set");
  const std::vector<std::pair<std::string, std::string>> pieces = request.pairs("put");
  // A person types the text, so a fault in it is an ordinary answer.
  try {
    const auto setup = setup::open_setup(request.text("game"), request.text("fen", ""));
    for (const auto& [name, value] : settings) setup->set(name, value);
    for (const std::string& board : request.texts("add")) setup->add_board(board);
    for (const std::string& board : request.texts("remove")) setup->remove_board(board);
    for (const auto& [square, piece] : pieces) setup->put(square, piece, request.text("board", ""));
    return setup->view();
  } catch (const Error& error) {
    return JsonOut::object({{"error", bare_cause(error)}});
  }
}

}  // namespace pyboard::questions
