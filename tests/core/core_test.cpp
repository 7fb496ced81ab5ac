// core_test suites FILE... | games | threads | c_interface
#include <fstream>
#include <iostream>
#include <thread>

#include "base/random.h"
#include "base/text.h"
#include "capi/pyboard.h"
#include "engine/background_search.h"
#include "engine/open.h"

namespace {

using namespace pyboard;

int passed = 0;
int failed = 0;

void expect(bool holds, const std::string& what) {
  (holds ? passed : failed) += 1;
  if (!holds) std::cout << "failed: " << what << '\n';
}

SearchReport search(const Game& game, const SearchOptions& options, int threads = 1) {
  Control control;
  return Engine({threads, 1}).search(game, options, control);
}

Count perft(const Game& game, const PerftOptions& options) {
  Control control;
  return game.perft(options, control).leaves;
}

void check_suite(const std::string& path) {
  // Sanitizers and emulators are slow.
  constexpr Count kMostLeaves = 20'000'000;
  std::ifstream file(path);
  std::string name;
  std::unique_ptr<Game> game;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> words = split(line);
    if (words.size() < 2) continue;
    const int number = whole_number(words[1]).value_or(0);
    if (words[0] == "game") name = words[1];
    if (words[0] == "position") game = open_game(name, line.substr(words[0].size()));
    if (words[0] == "perft" || words[0] == "rolls") {
      const Count leaves = std::stoull(std::string(words[2]));
      if (leaves <= kMostLeaves)
        expect(perft(*game, {number, 1, 0, words[0] == "rolls"}) == leaves, game->position());
    } else if (words[0] == "mate") {
      SearchOptions options;
      options.mate = number;
      expect(search(*game, options).lines.at(0).mate == number, game->position());
    }
  }
}

void play_and_undo(Game& game, int turns, Random& random) {
  const std::uint64_t start = game.key();
  for (int turn = 0; turn < turns; ++turn) {
    SearchOptions options;
    options.nodes = 200;
    options.seed = random.next();
    options.player = static_cast<Player>(random.below(3));
    const SearchReport report = search(game, options);
    Control control;
    expect(report.lines.empty() == !game.turns()->next(control), game.position());
    if (report.lines.empty()) break;
    game.push_turn(report.lines[0].turns[0]);
  }
  expect(open_game(game.name(), game.position())->key() == game.key(), game.position());
  while (!game.history().empty()) game.pop();
  expect(game.key() == start, game.position());
}

void check_games() {
  Random random(1);
  for (const Variant& variant : variants()) {
    play_and_undo(*open_game("chess5d", "variant " + std::string(variant.name)), 24, random);
  }
  for (int rules = 0; rules < 12; ++rules) {
    play_and_undo(*open_gype({2 + rules % 3, rules % 2 == 0, rules < 6, true, random.next()}), 300, random);
  }
  play_and_undo(*open_game("chess", "startpos"), 200, random);
}

void step_a_batch(const char* game, int threads) {
  constexpr std::size_t kGames = 64;
  pyboard_board* start = nullptr;
  pyboard_batch* batch = nullptr;
  const pyboard_batch_options options{sizeof(options), 1, threads, 6, 3, 6, 0, 0};
  expect(pyboard_open(game, "startpos", 0, &start) == PYBOARD_OK &&
             pyboard_batch_open(start, kGames, &options, &batch) == PYBOARD_OK,
         game);
  int seats = 0;
  int action_count = 0;
  std::array<int, 3> shape{};
  pyboard_batch_layout(batch, &seats, &action_count, shape.data());
  std::vector<std::uint8_t> mask(kGames * action_count);
  std::vector<std::int8_t> planes(kGames * shape[0] * shape[1] * shape[2]);
  std::array<std::int64_t, kGames> actions{};
  std::array<float, 2 * kGames> rewards{};
  std::array<std::int8_t, kGames> endings{};
  std::array<std::int8_t, kGames> movers{};
  std::array<std::int32_t, kGames> turns{};
  Random random(2);
  for (int step = 0; step < 25; ++step) {
    pyboard_batch_legal_mask(batch, mask.data());
    for (std::size_t index = 0; index < kGames; ++index) {
      int action = random.below(action_count);
      while (mask[index * action_count + action] == 0) action = (action + 1) % action_count;
      actions[index] = action;
    }
    expect(pyboard_batch_step(batch, actions.data(), rewards.data(), endings.data(), movers.data()) ==
                   PYBOARD_OK &&
               pyboard_batch_observe(batch, planes.data()) == PYBOARD_OK &&
               pyboard_batch_playout(batch, movers.data(), turns.data()) == PYBOARD_OK,
           pyboard_last_error());
  }
  pyboard_batch_close(batch);
  pyboard_close(start);
}

constexpr int kManyThreads = 8;

// The threads share the boards' default moves, the root's lines and the mate solver's table.
void check_threads_on_many_timelines() {
  SearchOptions options;
  options.nodes = 20'000;
  for (const int lines : {1, 3}) {
    options.multipv = lines;
    const auto wide = open_game("chess5d", "variant Misc - Timeline Battleground");
    expect(length(search(*wide, options, kManyThreads).lines) == lines, "lines on many timelines");
  }
  const auto puzzle = open_game("chess5d",
                                "variant Very Small - Open moves (0T1)d1c3 submit (0T1)a4c3 submit (0T2)c1b2 "
                                "submit (0T2)b4a3 submit (0T3)b2c1 submit");
  for (const bool is_asked : {false, true}) {
    SearchOptions mating;
    is_asked ? mating.mate = 2 : mating.depth = 6;
    expect(search(*puzzle, mating, kManyThreads).lines.at(0).mate == 2, "a mate on many threads");
  }
}

void check_threads() {
  check_threads_on_many_timelines();
  for (const char* name : {"chess5d", "gype", "chess"}) {
    const std::unique_ptr<Game> game = open_game(name, "startpos");
    expect(perft(*game, {4, 3, 1}) == perft(*game, {4}), name);
    SearchOptions options;
    options.nodes = 20'000;
    expect(!search(*game, options, kManyThreads).lines.empty(), name);

    const auto engine = std::make_shared<Engine>(EngineOptions{3, 1});
    for (int round = 0; round < 3; ++round) {
      BackgroundSearch job(engine, *game, {});
      while (!job.latest()) std::this_thread::yield();
      job.stop();
      Control waiting;
      expect(!job.wait(waiting).lines.empty() && job.done(), name);
    }

    Control control;
    std::thread stopper([&] { control.stop(); });
    try {
      game->perft({30, 3}, control);
      expect(false, "a stopped count gave a number");
    } catch (const Error& error) {
      expect(error.fault() == Fault::kStopped, error.what());
    }
    stopper.join();
  }
  for (const char* name : {"chess5d", "gype"}) step_a_batch(name, 3);

  // This one count is a census, which the threads share.
  std::string tangled;
  std::getline(std::ifstream(PYBOARD_SAMPLES "/tangled.position"), tangled);
  expect(perft(*open_game("chess5d", tangled), {1, 3}) == 5'111'862'787, "a shared count");
}

void check_stop_before_a_first_turn(pyboard_stop* requested) {
  std::ifstream file(PYBOARD_SAMPLES "/slow-first-turn.position");
  std::string position;
  std::getline(file, position);
  pyboard_board* board = nullptr;
  pyboard_open("chess5d", position.c_str(), 0, &board);
  pyboard_limits limits{};
  limits.size = sizeof(limits);
  const char* best = "";
  expect(pyboard_search(board, &limits, requested, nullptr, nullptr, &best) == PYBOARD_STOPPED &&
             best == nullptr,
         "a stop before the first turn");
  pyboard_close(board);
}

void check_chances() {
  pyboard_board* board = nullptr;
  pyboard_open("gype", "startpos", 0, &board);
  pyboard_limits limits{};
  limits.size = sizeof(limits);
  limits.depth = 2;
  std::vector<int> chances;
  const auto note = [](const pyboard_info* info, void* noted) {
    static_cast<std::vector<int>*>(noted)->assign(info->chances, info->chances + info->chance_count);
    return 0;
  };
  const char* best = nullptr;
  pyboard_search(board, &limits, nullptr, note, &chances, &best);
  expect(chances.size() == 2 && chances[0] + chances[1] == 1000 && chances[0] > chances[1],
         "each seat's chance");
  pyboard_close(board);
}

void check_c_interface() {
  pyboard_board* board = nullptr;
  expect(pyboard_open("go", "startpos", 0, &board) == PYBOARD_BAD_ARGUMENT, "an unknown game");
  expect(pyboard_open("chess5d", "fen [", 0, &board) == PYBOARD_BAD_POSITION && board == nullptr,
         "a bad position");
  expect(pyboard_push(nullptr, "submit") == PYBOARD_BAD_ARGUMENT, "a null board");
  expect(pyboard_open("chess5d", "variant Standard", 0, &board) == PYBOARD_OK, "a good position");
  expect(pyboard_push(board, "e4") == PYBOARD_INVALID_MOVE && pyboard_pop(board) == PYBOARD_ILLEGAL_MOVE,
         "bad moves");
  expect(std::string_view(pyboard_last_error()) == "there is no move to take back", "the last error");
  int moves = 0;
  pyboard_each_move(
      board, [](const char* /*move*/, void* count) { return ++*static_cast<int*>(count) * 0; }, &moves);
  expect(moves == 20, "the moves");
  for (const char* turn : {"(0T1)e2e3", "(0T1)f7f6", "(0T2)d1e2", "(0T2)b8c6"})
    pyboard_push_turn(board, turn);

  std::uint64_t leaves = 0;
  pyboard_stop* stop = nullptr;
  pyboard_stop_open(&stop);
  pyboard_stop_request(stop);
  expect(pyboard_perft(board, 129, 0, 1, 0, nullptr, &leaves) == PYBOARD_PAST_LIMIT, "the limit of depth");
  expect(pyboard_perft(board, 30, 0, 1, 0, stop, &leaves) == PYBOARD_STOPPED, "a stopped count");
  check_stop_before_a_first_turn(stop);
  check_chances();
  pyboard_stop_close(stop);

  pyboard_limits limits{};
  const char* best = nullptr;
  int mate = 0;
  const auto note_mate = [](const pyboard_info* info, void* found) {
    return *static_cast<int*>(found) = info->mate;
  };
  expect(pyboard_search(board, &limits, nullptr, note_mate, &mate, &best) == PYBOARD_BAD_ARGUMENT,
         "limits with no size");
  limits.size = sizeof(limits);
  expect(pyboard_search(board, &limits, nullptr, note_mate, &mate, &best) == PYBOARD_OK && mate == 1,
         "a search");
  pyboard_push_turn(board, best);
  pyboard_state state = PYBOARD_PLAYING;
  int winner = -1;
  expect(pyboard_status(board, nullptr, &state, &winner) == PYBOARD_OK && state == PYBOARD_WON && winner == 0,
         "a mate");
  pyboard_close(board);
}

}  // namespace

int main(int count, char** values) {
  const std::vector<std::string> arguments(values, values + count);
  const std::string part = count > 1 ? arguments[1] : "";
  for (int index = 2; part == "suites" && index < count; ++index) check_suite(arguments[index]);
  if (part == "games") check_games();
  if (part == "threads") check_threads();
  if (part == "c_interface") check_c_interface();
  std::cout << cpu_path() << ": " << passed << " passed, " << failed << " failed\n";
  return passed > 0 && failed == 0 ? 0 : 1;
}
