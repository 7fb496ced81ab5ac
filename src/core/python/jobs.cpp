// The settings, controls and results of long jobs.
#include "python/binding.h"

namespace pyboard {

namespace {

SearchOptions search_options(std::optional<Whole> depth, std::optional<std::uint64_t> nodes,
                             std::optional<Whole> mate, std::optional<double> movetime,
                             std::optional<double> clock, double increment, double delay, Whole turns_to_go,
                             double overhead, Whole multipv, Whole skill, std::uint64_t seed,
                             const Text& player, const std::vector<Text>& only, bool every_mate,
                             bool wants_proof) {
  return {depth,
          nodes,
          mate,
          movetime,
          clock,
          increment,
          delay,
          turns_to_go,
          overhead,
          multipv,
          skill,
          seed,
          player_named(player),
          {only.begin(), only.end()},
          every_mate,
          wants_proof};
}

}  // namespace

void register_jobs(py::module_& module) {
  using namespace py::literals;
  py::class_<Control>(module, "Control")
      .def(py::init())
      .def("stop", &Control::stop)
      .def("abort", &Control::abort)
      .def("set_timeout", &Control::set_timeout)
      .def("set_pondering", &Control::set_pondering)
      .def("start_clock", &Control::start_clock)
      .def("progress", &Control::progress);

  py::class_<SearchOptions>(module, "SearchOptions")
      .def(py::init(&search_options), py::kw_only(), "depth"_a = py::none(), "nodes"_a = py::none(),
           "mate"_a = py::none(), "movetime"_a = py::none(), "clock"_a = py::none(), "increment"_a = 0.0,
           "delay"_a = 0.0, "turns_to_go"_a = 0, "overhead"_a = 0.0, "multipv"_a = 1, "skill"_a = kFullSkill,
           "seed"_a = 0, "player"_a = "search", "only"_a = py::tuple(), "every_mate"_a = false,
           "wants_proof"_a = false)
      .def("is_timed", &SearchOptions::is_timed);

  py::class_<SearchLine>(module, "SearchLine")
      .def_readonly("turns", &SearchLine::turns)
      .def_readonly("score", &SearchLine::score)
      .def_readonly("mate", &SearchLine::mate)
      .def_readonly("wdl", &SearchLine::wdl)
      .def_readonly("chances", &SearchLine::chances);

  py::class_<SearchReport>(module, "SearchReport")
      .def_readonly("depth", &SearchReport::depth)
      .def_readonly("nodes", &SearchReport::nodes)
      .def_readonly("seconds", &SearchReport::seconds)
      .def_readonly("lines", &SearchReport::lines)
      .def_property_readonly("verdict", [](const SearchReport& report) { return word_for(report.verdict); })
      .def_readonly("complete", &SearchReport::complete)
      .def_readonly("shortest", &SearchReport::shortest)
      .def_readonly("proof", &SearchReport::proof);
}

}  // namespace pyboard
