#include "records/editing.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/turns.h"

namespace pyboard::records {

namespace {

constexpr int kRemoved = -2;

std::uint64_t key_after(const Game& game, std::string_view turn) {
  const std::unique_ptr<Game> after = game.clone();
  after->push_turn(turn);
  return after->key();
}

int append_node(Record& record, int parent, std::string move) {
  record.nodes.push_back({parent, std::move(move)});
  record.nodes[parent].variations.push_back(length(record.nodes) - 1);
  return length(record.nodes) - 1;
}

std::vector<int>& siblings_of(Record& record, int node) {
  if (node == 0) throw Error(Fault::kArgument, "the start of a game is not a variation");
  return record.nodes[node_in(record, node).parent].variations;
}

}  // namespace

std::vector<std::string> finished_turns(const Game& game) {
  std::vector<std::string> words = game.history();
  if (game.name() != "chess5d") {
    if (game.mid_turn() && !words.empty()) words.pop_back();
    return words;
  }
  std::vector<std::string> turns;
  std::vector<std::string> moves;
  for (std::string& word : words) {
    if (word == "submit") {
      turns.push_back(join(std::exchange(moves, {}), " "));
    } else {
      moves.push_back(std::move(word));
    }
  }
  return turns;
}

Record record_from(const Game& game) {
  Record record{{}, open_game(game.name(), game.start())};
  if (record.start->mid_turn()) throw Error(Fault::kArgument, "a game cannot start in the middle of a turn");
  for (const std::string& name : game.seat_names()) record.headers.set(name, "?");
  for (std::string& turn : finished_turns(game))
    append_node(record, length(record.nodes) - 1, std::move(turn));
  return record;
}

Record proof_record(const Game& game, std::span<const ProofStep> steps) {
  Record record = record_from(game);
  // A record holds whole turns, so an unfinished one joins the proof's first.
  const std::unique_ptr<Game> after = game.clone();
  after->push_turn(steps[0].second);
  std::vector<int> path = {append_node(record, length(record.nodes) - 1, finished_turns(*after).back())};
  for (const auto& [ply, turn] : steps.subspan(1)) {
    path.resize(static_cast<std::size_t>(ply));
    path.push_back(append_node(record, path.back(), turn));
  }
  return record;
}

bool is_same_choice(const Game& game, std::string_view turn, std::string_view other) {
  if (game.name() != "gype") return key_after(game, turn) == key_after(game, other);
  const auto choice = [&](std::string_view text) {
    const GypeMove move = static_cast<const Gype&>(game).parse_move(text.substr(0, text.find('=')));
    return std::tuple(move.path.front(), move.path.back(), move.rolled);
  };
  return choice(turn) == choice(other);
}

FoundTurn find_turn(const Game& game, std::string_view turn, const std::vector<std::string>& known) {
  const std::unique_ptr<Game> after = game.clone();
  FoundTurn found{play_written_turn(*after, turn)};
  if (after->mid_turn())
    throw Error(Fault::kArgument,
                quoted(found.move) + " leaves dice unrolled, and a record holds whole turns");
  for (int index = 0; index < length(known) && found.index < 0; ++index) {
    // Two rolls in place may both change nothing.
    if (key_after(game, known[index]) == after->key() && is_same_choice(game, known[index], found.move))
      found.index = index;
  }
  return found;
}

Node& node_in(Record& record, int node) {
  if (node < 0 || node >= length(record.nodes) || record.nodes[node].parent == kRemoved)
    throw Error(Fault::kArgument, "that node is not in the game");
  return record.nodes[node];
}

std::unique_ptr<Game> position_at(Record& record, int node) {
  std::vector<int> path;
  for (; node_in(record, node).parent >= 0; node = record.nodes[node].parent) path.push_back(node);
  std::unique_ptr<Game> game = record.start->clone();
  for (auto step = path.rbegin(); step != path.rend(); ++step) game->push_turn(record.nodes[*step].move);
  return game;
}

int add_variation(Record& record, int parent, std::string_view turn) {
  std::vector<std::string> known;
  for (const int child : node_in(record, parent).variations) known.push_back(record.nodes[child].move);
  FoundTurn found = find_turn(*with_fresh_dice(position_at(record, parent)), turn, known);
  return found.index >= 0 ? record.nodes[parent].variations[found.index]
                          : append_node(record, parent, std::move(found.move));
}

void remove_variation(Record& record, int node) {
  std::erase(siblings_of(record, node), node);
  for (std::vector<int> doomed = {node}; !doomed.empty();) {
    const Node gone = std::exchange(record.nodes[doomed.back()], Node{kRemoved});
    doomed.pop_back();
    doomed.insert(doomed.end(), gone.variations.begin(), gone.variations.end());
  }
}

void promote_to_main(Record& record, int node) {
  std::vector<int>& siblings = siblings_of(record, node);
  const auto place = std::ranges::find(siblings, node);
  std::rotate(siblings.begin(), place, place + 1);
}

}  // namespace pyboard::records
