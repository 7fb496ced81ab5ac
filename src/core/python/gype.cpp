// Table Gype.
#include "base/json_out.h"
#include "python/binding.h"

namespace pyboard {

void register_gype(py::module_& module) {
  py::class_<GypeMove>(module, "GypeMove")
      .def_readonly("text", &GypeMove::text)
      .def_readonly("path", &GypeMove::path)
      .def_readonly("rolled", &GypeMove::rolled);

  py::class_<Gype, Game>(module, "Gype")
      .def("parse_move", [](const Gype& game, const Text& text) { return game.parse_move(text); })
      .def("choices", [](const Gype& game, const Text& chain) { return game.choices(chain).text(); })
      .def("roll", [](Gype& game, const Text& faces) { game.roll(faces); })
      .def("seed", &Gype::seed)
      .def("arrange", [](Gype& game, Seat seat, const Text& order) { game.arrange(seat, order); })
      .def("order", &Gype::order)
      .def("best_order", &Gype::best_order, py::arg("seat"), py::arg("network") = nullptr)
      .def("destinations", [](const Gype& game, const Text& cell) { return game.destinations(cell); })
      .def("next_hops", [](const Gype& game, const Text& chain) { return game.next_hops(chain); })
      .def("short_moves", [](const Gype& game, const Text& cell) { return game.short_moves(cell); })
      .def("dice", &Gype::dice)
      .def("bitboards", &Gype::bitboards);

  module.def("open_gype", [](Whole seats, const Text& rules, std::uint64_t seed) {
    return open_gype(seats, rules, seed);
  });
}

}  // namespace pyboard
