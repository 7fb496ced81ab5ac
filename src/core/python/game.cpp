// What every game has. A job that gives up the GIL works on a copy, so no other thread can change its game.
#include <mutex>

#include "python/values.h"
#include "view/words.h"

namespace pyboard {

namespace {

class Stream {
 public:
  explicit Stream(const Game& game) : turns_(game.turns()) {}

  // Up to `most` turns. Fewer means that there are no more.
  std::vector<std::string> take(std::size_t most, Control* given) {
    return interruptible(given, [&](Control& control) {
      const std::lock_guard lock(mutex_);
      std::vector<std::string> texts;
      while (texts.size() < most) {
        std::optional<std::string> turn = turns_->next(control);
        if (!turn) break;
        texts.push_back(std::move(*turn));
      }
      return texts;
    });
  }

 private:
  std::unique_ptr<TurnStream> turns_;
  std::mutex mutex_;
};

py::tuple verdict(const Game& game, Control* given) {
  const std::unique_ptr<Game> copy = game.clone();
  const Verdict result = interruptible(given, [&](Control& control) { return copy->verdict(control); });
  return py::make_tuple(view::status_word(game, result), result.winner, result.rule);
}

py::tuple perft(const Game& game, Whole depth, Whole threads, Whole megabytes, bool rolls, Count divide_limit,
                Control* given) {
  const std::unique_ptr<Game> copy = game.clone();
  const PerftOptions options{depth, threads, megabytes, rolls, divide_limit};
  const PerftResult result =
      interruptible(given, [&](Control& control) { return copy->perft(options, control); });
  return py::make_tuple(result.leaves, result.by_turn);
}

}  // namespace

void register_game(py::module_& module) {
  using namespace py::literals;
  py::class_<Control>(module, "Control")
      .def(py::init())
      .def("stop", &Control::stop)
      .def("abort", &Control::abort)
      .def("set_timeout", &Control::set_timeout)
      .def("set_pondering", &Control::set_pondering)
      .def("start_clock", &Control::start_clock)
      .def("progress", &Control::progress);
  py::class_<Stream>(module, "TurnStream").def("take", &Stream::take, "most"_a, "control"_a = nullptr);

  py::class_<Game>(module, "Game")
      .def("clone", &Game::clone)
      .def("after_pass", &Game::after_pass)
      .def("name", &Game::name)
      .def("protocol_turn", [](const Game& game, const Text& turn) { return game.protocol_turn(turn); })
      .def("seats", &Game::seats)
      .def("seat_names", &Game::seat_names)
      .def("has_dice", &Game::has_dice)
      .def("has_long_turns", &Game::has_long_turns)
      .def("timeline_count", &Game::timeline_count)
      .def("active_timelines", &Game::active_timelines)
      .def("last_turn", &Game::last_turn)
      .def("why_not", [](const Game& game, const Text& word) { return game.why_not(word); })
      .def("san", [](const Game& game, const Text& moves, bool full) { return game.san(moves, full); })
      .def("without_rolls",
           [](const Game& game, const Text& turn) { return std::string(game.without_rolls(turn)); })
      .def("is_same_choice", [](const Game& game, const Text& turn,
                                const Text& other) { return game.is_same_choice(turn, other); })
      .def("path_of", [](const Game& game, const Text& move) { return to_python(game.path_of(move)); })
      .def("file_fen", &Game::file_fen)
      .def("seat_to_move", &Game::seat_to_move)
      .def("turns_played", &Game::turns_played)
      .def("mid_turn", &Game::mid_turn)
      .def("key", &Game::key)
      .def("push", [](Game& game, const Text& word) { game.push(word); })
      .def("push_turn", [](Game& game, const Text& turn) { game.push_turn(turn); })
      .def("pop", &Game::pop)
      .def("set_seed", &Game::set_seed)
      .def("history", &Game::history)
      .def("start", &Game::start)
      .def("position", &Game::position)
      .def("fen", &Game::fen)
      .def("diagram", &Game::diagram)
      .def("evaluate", &Game::evaluate, "network"_a = nullptr)
      .def("turns", [](const Game& game) { return std::make_unique<Stream>(game); })
      .def("verdict", verdict, "control"_a = nullptr)
      .def("perft", perft, "depth"_a, "threads"_a = 1, "megabytes"_a = 0, "rolls"_a = false,
           "divide_limit"_a = 0, "control"_a = nullptr);

  module.def(
      "open_game",
      [](const Text& name, const Text& position, std::uint64_t seed) {
        return open_game(name, position, seed);
      },
      "name"_a, "position"_a, "seed"_a = 0);
}

}  // namespace pyboard
