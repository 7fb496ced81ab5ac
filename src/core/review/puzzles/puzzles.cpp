#include "review/puzzles/puzzles.h"

#include "base/text.h"
#include "records/turns.h"
#include "review/puzzles/keys.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

using records::Record;

SearchOptions allowance_of(std::uint64_t nodes) {
  SearchOptions limits;
  limits.nodes = nodes;
  return limits;
}

// From 1 to 5. It is a rule of thumb: people overlook long mates, quiet keys, jumps and far boards.
int difficulty_of(const Game& game, const SearchLine& key, Control& control) {
  const bool is_quiet = game.after(key.turns[0])->verdict(control).status == Status::kNone;
  const bool jumps = records::play_and_spell(*game.clone(), key.turns[0]).find('>') != std::string::npos;
  const int boards = game.timeline_count() >= 5 ? 2 : game.timeline_count() >= 2 ? 1 : 0;
  const int points = 2 * (key.mate - 1) + (is_quiet ? 2 : 0) + (jumps ? 1 : 0) + boards;
  return std::min(5, 1 + points / 2);
}

// The key with the fewest moves, if the position is a puzzle.
std::optional<SearchLine> only_key(const Game& game, int turns, std::uint64_t nodes, MateQuestions& questions,
                                   Control& control) {
  // Where more of the turns mate than this, there is nothing to find.
  constexpr std::size_t kTurnsForEachKey = 4;
  // To know every key, the solver has to try every turn.
  const Count choices = game.count_turns(nodes, control);
  if (choices == nodes) return std::nullopt;
  const SearchReport shortest = questions.shortest(game, turns);
  if (!shortest.shortest) return std::nullopt;
  const SearchReport keys = questions.keys_if_alike(game, shortest.lines[0].mate);
  if (!keys.complete || choices < kTurnsForEachKey * keys.lines.size() ||
      !questions.is_one_idea(game, keys.lines))
    return std::nullopt;
  return std::ranges::min(keys.lines, {}, [](const SearchLine& key) { return split(key.turns[0]).size(); });
}

// Returns whether the limits let it reach the mate, with the best defence at each turn.
bool add_solution(Record& puzzle, SearchLine mate, MateQuestions& questions) {
  for (int node = 0;;) {
    const int attack = puzzle.add_variation(node, mate.turns[0], 0);
    if (mate.mate == 1) {
      puzzle.end_at(attack, {view::result_text(puzzle.start().seats(), puzzle.start().seat_to_move())});
      return true;
    }
    node = puzzle.add_variation(attack, questions.best_defence(puzzle.position_at(node), mate));
    const SearchReport rest = questions.shortest(puzzle.position_at(node), mate.mate - 1);
    if (!rest.shortest || rest.lines[0].mate != mate.mate - 1) return false;
    mate = rest.lines[0];
  }
}

std::string source_of(const Record& game, int node) {
  std::string players;
  for (const std::string& seat : game.start().seat_names()) {
    if (const std::string_view name = game.headers().get(seat); name != "?")
      append_words(players, name, " - ");
  }
  append_words(players, "after " + std::to_string(game[node].ply) + " turns", ", ");
  return players;
}

std::optional<Record> puzzle_at(const Record& game, int node, int turns, std::uint64_t nodes, Engine& engine,
                                Control& control) {
  MateQuestions questions(engine, control, allowance_of(nodes));
  Record puzzle(game.position_at(node).without_history());
  const Game& start = puzzle.start();
  const std::optional<SearchLine> key = only_key(start, turns, nodes, questions, control);
  if (!key) return std::nullopt;
  const std::string length = std::to_string(key->mate);
  puzzle.set_header("Puzzle", "mate-in-" + length);
  puzzle.set_header("Difficulty", std::to_string(difficulty_of(start, *key, control)));
  puzzle.set_header("Source", source_of(game, node));
  puzzle[0].comment = start.seat_names()[start.seat_to_move()] +
                      (start.has_dice() ? " to move and win." : " to move and mate in " + length + ".");
  return add_solution(puzzle, *key, questions) ? std::optional(std::move(puzzle)) : std::nullopt;
}

}  // namespace

std::vector<Record> find_puzzles(const Record& game, int turns, std::uint64_t nodes, Engine& engine,
                                 Control& control) {
  // Most positions have no mate, and to find one takes far less than to know all of them.
  constexpr std::uint64_t kPartForFirstLook = 100;
  if (game.start().has_dice()) turns = 1;
  std::vector<int> line = game.line_after(0);
  line.insert(line.begin(), 0);
  std::vector<Record> puzzles;
  std::vector<bool> has_given_one(static_cast<std::size_t>(game.start().seats()));
  for (const int node : line) {
    engine.clear();
    const Game& position = game.position_at(node);
    const SearchReport look =
        MateQuestions(engine, control, allowance_of(1 + nodes / kPartForFirstLook)).shortest(position, turns);
    auto&& is_given = has_given_one[position.seat_to_move()];
    if (look.verdict != MateVerdict::kProved) is_given = false;
    if (look.verdict != MateVerdict::kProved || is_given) continue;
    std::optional<Record> puzzle = puzzle_at(game, node, look.lines[0].mate, nodes, engine, control);
    is_given = puzzle.has_value();
    if (puzzle) puzzles.push_back(std::move(*puzzle));
  }
  return puzzles;
}

JsonOut judge_attempt(const Game& game, const std::string& turn, int turns, const SearchOptions& limits,
                      Engine& engine, Control& control) {
  constexpr int kSlowerBy = 2;
  const auto within = [&](int most) {
    return MateQuestions(engine, control, limits).keys(game, most, {turn});
  };
  const SearchReport timely = within(turns);
  const SearchReport report = timely.lines.empty() ? within(turns + kSlowerBy) : timely;
  if (report.lines.empty())
    return JsonOut::object({{"verdict", word_for(timely.verdict)}, {"mate", nullptr}, {"defence", nullptr}});
  const SearchLine& mate = report.lines[0];
  const std::string defence =
      mate.mate > 1 ? MateQuestions(engine, control, limits).best_defence(game, mate) : "";
  return JsonOut::object({{"verdict", "proved"}, {"mate", mate.mate}, {"defence", text_or_null(defence)}});
}

}  // namespace pyboard::review
