// Searching, here and in the background.
#include "base/tunable.h"
#include "engine/background_search.h"
#include "engine/limits.h"
#include "engine/reports.h"
#include "python/values.h"

namespace pyboard {

namespace {

py::object search(Engine& engine, const Game& game, const py::dict& limits, Control* given,
                  const py::object& listener) {
  const SearchOptions options = limits_from(json_from(limits));
  const std::unique_ptr<Game> copy = game.clone();
  SearchListener on_depth;
  if (!listener.is_none()) {
    on_depth = [&](const SearchReport& report) {
      const py::gil_scoped_acquire gil;
      if (PyErr_Occurred() == nullptr) listener(to_python(report_json(*copy, report)));
    };
  }
  const SearchReport report = interruptible(
      given, [&](Control& control) { return engine.search(*copy, options, control, on_depth); });
  return to_python(report_json(*copy, report));
}

}  // namespace

void register_engine(py::module_& module) {
  using namespace py::literals;
  py::class_<Engine, std::shared_ptr<Engine>>(module, "Engine")
      .def(py::init([](Whole threads, Whole megabytes) {
             return std::make_shared<Engine>(EngineOptions{threads, megabytes});
           }),
           "threads"_a = 1, "megabytes"_a = EngineOptions().hash_megabytes)
      .def("configure",
           [](Engine& engine, Whole threads, Whole megabytes) { engine.configure({threads, megabytes}); })
      .def("use", &Engine::use)
      .def("clear", &Engine::clear)
      .def("clear_all_but_mate", &Engine::clear_all_but_mate)
      .def("search", search, "game"_a, "limits"_a, "control"_a = nullptr, "listener"_a = py::none());

  module.def("is_timed", [](const py::dict& limits) { return limits_from(json_from(limits)).is_timed(); });

  py::class_<Tunable>(module, "Tunable")
      .def_readonly("name", &Tunable::name)
      .def_readonly("usual", &Tunable::usual)
      .def_readonly("least", &Tunable::least)
      .def_readonly("most", &Tunable::most)
      .def("set", [](const Tunable& tunable, int value) {
        *tunable.value = std::clamp(value, tunable.least, tunable.most);
      });
  module.attr("tunables") = std::vector(tunables().begin(), tunables().end());

  py::class_<BackgroundSearch>(module, "BackgroundSearch")
      .def(py::init([](std::shared_ptr<Engine> engine, const Game& game, const py::dict& limits) {
        return std::make_unique<BackgroundSearch>(std::move(engine), game,
                                                  limits_without_default(json_from(limits)));
      }))
      .def("latest",
           [](const BackgroundSearch& job, const Game& game) {
             const std::optional<SearchReport> report = job.latest();
             return report ? to_python(report_json(game, *report)) : py::none();
           })
      .def("done", &BackgroundSearch::done)
      .def("stop", &BackgroundSearch::stop)
      .def("wait", [](const BackgroundSearch& job, const Game& game, Control* given) {
        return to_python(
            report_json(game, interruptible(given, [&](Control& control) { return job.wait(control); })));
      });
}

}  // namespace pyboard
