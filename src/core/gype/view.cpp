// The Gype part of a board's view, and what a die can do. docs/frontends.md lists the fields.
#include <set>

#include "base/json_out.h"
#include "base/text.h"
#include "gype/game.h"

namespace pyboard {

namespace {

// Latest first, and at most one for each seat.
std::vector<GypeMove> last_round(const Gype& game) {
  const std::unique_ptr<Game> copy = game.clone();
  auto& earlier = static_cast<Gype&>(*copy);
  std::vector<GypeMove> moves;
  while (earlier.turns_played() > 0 && length(moves) < game.seats()) {
    const std::string word = earlier.last_turn();
    earlier.pop();
    moves.push_back(earlier.parse_move(word));
  }
  return moves;
}

// Where the dice now stand that the latest `count` moves have rolled.
std::vector<std::string> rolled_by(const std::vector<GypeMove>& round, int count) {
  std::set<std::string> cells;
  for (int ago = std::min(count, length(round)) - 1; ago >= 0; --ago) {
    if (cells.erase(round[ago].path.front()) > 0) cells.insert(round[ago].path.back());
    cells.insert(round[ago].rolled.begin(), round[ago].rolled.end());
  }
  return {cells.begin(), cells.end()};
}

std::string_view sentence_for(std::string_view rule) {
  return rule == "chaos"
             ? "Rule of Chaos: no die may land in the far half while another of its seat's is at home."
             : "noblock: a seat also wins when its goal is full and holds one of its own dice.";
}

std::string why_won(const Gype& game) {
  Control control;
  const Seat winner = game.verdict(control).winner;
  if (winner < 0) return {};
  const std::vector<std::string> goal = game.zones(winner).goal;
  const std::string key = game.seat_key(winner);
  const bool all_arrived = std::ranges::all_of(game.dice(), [&](const auto& die) {
    return !die.second.starts_with(key) || std::ranges::find(goal, die.first) != goal.end();
  });
  return game.seat_names()[winner] +
         (all_arrived ? "'s dice have all arrived"
                      : "'s goal is full and holds a die of its own, which wins under noblock");
}

bool is_begun(const std::string& chain) { return chain.find(':') != std::string::npos; }

// For each cell that a chain can reach, a shortest way there, and the dice that it rolls.
std::pair<JsonOut, JsonOut> routes_from(const Gype& game, const std::string& cell) {
  JsonOut routes = JsonOut::object();
  JsonOut rolls = JsonOut::object();
  std::set<std::string> reached;
  std::vector<std::string> chains = {cell};
  for (std::size_t index = 0; index < chains.size(); ++index) {
    for (const std::string& landing : game.next_hops(chains[index])) {
      if (!reached.insert(landing).second) continue;
      chains.push_back(std::string(chains[index]).append(":").append(landing));
      const GypeMove move = game.parse_move(chains.back());
      routes.add(landing, std::vector(move.path.begin() + 1, move.path.end()));
      rolls.add(landing, move.rolled);
    }
  }
  return {routes, rolls};
}

// Two cells away along a rank, a file or a diagonal. Requires two cells.
bool is_a_hop_away(const std::string& from, const std::string& to) {
  const int files = std::abs(from[0] - to[0]);
  const int ranks =
      std::abs(whole_number(from.substr(1)).value_or(0) - whole_number(to.substr(1)).value_or(0));
  return std::max(files, ranks) == 2 && (files + ranks) % 2 == 0;
}

}  // namespace

JsonOut Gype::path_of(std::string_view move) const { return parse_move(move).path; }

void Gype::add_view(JsonOut& view) const {
  const Gype& game = *this;
  const std::string fen = game.fen();
  const std::vector<std::string_view> parts = split(fen);
  const std::vector<std::string_view> rules = split(parts[3], ",-");
  const std::vector<GypeMove> round = last_round(game);
  JsonOut dice = JsonOut::object();
  for (const auto& [cell, die] : game.dice()) dice.add(cell, die);
  JsonOut zones = JsonOut::object();
  JsonOut rolled_since = JsonOut::object();
  for (Seat seat{0}; seat < game.seats(); ++seat) {
    const GypeZones own = game.zones(seat);
    zones.add(game.seat_key(seat),
              JsonOut::object(
                  {{"home", own.home}, {"goal", own.goal}, {"barred", own.barred}, {"closed", own.closed}}));
    rolled_since.add(game.seat_key(seat),
                     rolled_by(round, 1 + (game.seat_to_move() + game.seats() - 1 - seat) % game.seats()));
  }
  view.add({{"seats", parts[2]},
            {"rules", rules},
            {"rule_texts", JsonOut::list_of(rules, sentence_for)},
            {"dice", dice},
            {"last_move", round.empty() ? JsonOut()
                                        : JsonOut::object({{"text", round[0].text},
                                                           {"path", round[0].path},
                                                           {"rolled", round[0].rolled}})},
            {"rolled_since", rolled_since},
            {"zones", zones},
            {"why_won", text_or_null(why_won(game))}});
}

JsonOut Gype::choices(const std::string& chain) const {
  const std::vector<std::string> hops = next_hops(chain);
  const bool begun = is_begun(chain);
  std::vector<std::string> steps;
  std::vector<std::vector<std::string>> hats;
  std::vector<std::vector<std::string>> hat_rolls;
  for (const GypeMove& move : begun ? std::vector<GypeMove>() : short_moves(chain)) {
    if (move.path.size() == 2) {
      steps.push_back(move.path[1]);
    } else {
      hats.push_back(move.path);
      hat_rolls.push_back(move.rolled);
    }
  }
  const auto [routes, route_rolls] =
      begun ? std::pair(JsonOut::object(), JsonOut::object()) : routes_from(*this, chain);
  return JsonOut::object({{"hops", hops},
                          {"destinations", begun ? JsonOut::list() : JsonOut(destinations(chain))},
                          {"routes", routes},
                          {"route_rolls", route_rolls},
                          {"steps", steps},
                          {"hats", hats},
                          {"hat_rolls", hat_rolls},
                          {"crossed", begun ? JsonOut(parse_move(chain).rolled) : JsonOut::list()}});
}

std::string Gype::why_not_swap(Seat seat, const std::string& cell) const {
  if (std::ranges::count(zones(seat).home, cell) > 0) return {};
  return cell + " is not on " + seat_names()[seat] +
         "'s home row, and before play a seat only swaps its own dice";
}

std::string Gype::why_not_next(const std::string& chain, const std::string& cell) const {
  if (chain.empty()) return why_not(cell + '@');
  const bool hops = is_begun(chain) || (!cell.empty() && is_a_hop_away(chain, cell));
  return why_not(chain + (hops ? ':' : '-') + cell);
}

}  // namespace pyboard
