// Searching, here and in the background.
#include "base/tunable.h"
#include "engine/background_search.h"
#include "python/binding.h"

namespace pyboard {

namespace {

SearchReport search(Engine& engine, const Game& game, const SearchOptions& options, Control* given,
                    const py::object& listener) {
  const std::unique_ptr<Game> copy = game.clone();
  SearchListener on_depth;
  if (!listener.is_none()) {
    on_depth = [&](const SearchReport& report) {
      const py::gil_scoped_acquire gil;
      if (PyErr_Occurred() == nullptr) listener(SearchReport(report));
    };
  }
  return interruptible(given,
                       [&](Control& control) { return engine.search(*copy, options, control, on_depth); });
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
      .def("search", search, "game"_a, "options"_a, "control"_a = nullptr, "listener"_a = py::none());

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
      .def(py::init<std::shared_ptr<Engine>, const Game&, SearchOptions>())
      .def("latest", &BackgroundSearch::latest)
      .def("done", &BackgroundSearch::done)
      .def("stop", &BackgroundSearch::stop)
      .def("wait", [](const BackgroundSearch& job, Control* given) {
        return interruptible(given, [&](Control& control) { return job.wait(control); });
      });
}

}  // namespace pyboard
