// What every game offers, in terms of Gype's moves. It needs no table, and so is compiled once.
#include "gype/game.h"

#include <tuple>

#include "base/text.h"

namespace pyboard {

Gype& Gype::within(Game& game) {
  auto* table = dynamic_cast<Gype*>(&game);
  if (table == nullptr) throw Error(Fault::kArgument, "only Gype has dice");
  return *table;
}

std::string Gype::seat_key(Seat seat) const { return Game::seat_key(seat).substr(0, 1); }

void Gype::push_san(std::string_view text, bool may_roll) {
  const std::string_view word = text.substr(0, text.find_last_not_of("!?") + 1);
  std::string move = lowered(without_rolls(word));
  const std::string_view faces = word.substr(move.size());
  const std::vector<std::string> rolled = parse_move(move).rolled;
  const bool lacks_faces = !rolled.empty() && (faces.empty() ? !may_roll : faces.size() < 2);
  if (lacks_faces || faces.find('?') != std::string_view::npos)
    throw Error(Fault::kIllegalMove, quoted(word) + " does not say what " + join(rolled, ", ") +
                                         " rolled: add '=' and a face for each");
  for (const char face : faces) move += to_upper(face);
  push(move);
}

std::string Gype::san(std::string_view moves, bool /*full*/) const { return parse_move(moves).text; }

// Two dice have every pair of faces. Any more follow from those two, and so also show each face equally
// often.
std::vector<std::string> Gype::fair_rolls(std::string_view turn) const {
  constexpr std::string_view kFaces = "FBSTEH";
  const std::size_t dice = parse_move(turn).rolled.size();
  std::vector<std::string> turns(dice == 0 ? 1 : dice == 1 ? 6 : 36, std::string(without_rolls(turn)));
  for (std::size_t roll = 0; roll < turns.size() && dice > 0; ++roll) {
    turns[roll] += '=';
    for (std::size_t die = 0; die < dice; ++die) turns[roll] += kFaces[(roll + die * (roll / 6)) % 6];
  }
  return turns;
}

bool Gype::is_same_choice(std::string_view turn, std::string_view other) const {
  const auto choice = [this](std::string_view text) {
    const GypeMove move = parse_move(text);
    return std::tuple(move.path.front(), move.path.back(), move.rolled);
  };
  return choice(turn) == choice(other);
}

}  // namespace pyboard
