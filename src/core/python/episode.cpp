// One game as numbered actions, for the learning environments.
#include "learning/stored_episode.h"
#include "python/binding.h"

namespace pyboard {

namespace {

py::bytearray observe(const Episode& episode) {
  const auto [planes, rows, columns] = episode.observation_shape();
  std::vector<std::int8_t> codes(static_cast<std::size_t>(planes) * rows * columns);
  episode.observe(codes);
  return {reinterpret_cast<const char*>(codes.data()), codes.size()};
}

void step(Episode& episode, Whole action) {
  if (!std::ranges::binary_search(episode.legal_actions(), action.value)) {
    throw Error(Fault::kIllegalMove, "action " + std::to_string(action) + " is not in the mask");
  }
  episode.step(action);
}

std::string describe(const Episode& episode, Whole action) {
  if (action < 0 || action >= episode.action_count())
    throw Error(Fault::kInvalidMove, "there is no action " + std::to_string(action));
  return episode.describe(action);
}

}  // namespace

void register_episode(py::module_& module) {
  py::class_<Episode>(module, "Episode")
      .def(py::init([](const Game& game, Whole max_turns, Whole timelines, Whole turns, bool chance_nodes,
                       bool random_faces, bool follow_present) {
        return game.episode({max_turns, timelines, turns, chance_nodes, random_faces, follow_present});
      }))
      .def("clone", &Episode::clone)
      .def("restart", &Episode::restart)
      .def("reseed", &Episode::reseed)
      .def("store", store_episode)
      .def("restored", [](const Episode& like, const Text& line) { return restore_episode(like, line); })
      .def("choices", &Episode::choices)
      .def("progress", &Episode::progress)
      .def("action_count", &Episode::action_count)
      .def("observation_shape", &Episode::observation_shape)
      .def("observe", observe)
      .def("legal_actions", &Episode::legal_actions)
      .def("step", step)
      .def("at_chance_node", &Episode::at_chance_node)
      .def("actions_of", [](const Episode& episode, const Text& turn) { return episode.actions_of(turn); })
      .def("describe", describe)
      .def("ending", [](const Episode& episode) { return static_cast<int>(episode.ending()); })
      .def("reward", &Episode::reward)
      .def("seats", [](const Episode& episode) { return episode.game().seats(); })
      .def("seat_to_move", [](const Episode& episode) { return episode.game().seat_to_move(); })
      .def("game", [](const Episode& episode) { return episode.game().clone(); });
}

}  // namespace pyboard
