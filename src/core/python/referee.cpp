// The referee. Its calls give up the GIL, so the package guards each referee with a lock.
#include "referee/referee.h"

#include "python/values.h"
#include "records/json_form.h"

namespace pyboard {

namespace {

using referee::Referee;

// The function is copied and dropped only with the GIL.
referee::Now now_of(const py::function& function) {
  const std::shared_ptr<py::function> held(new py::function(function), [](py::function* each) {
    const py::gil_scoped_acquire gil;
    delete each;
  });
  return [held] {
    const py::gil_scoped_acquire gil;
    return (*held)().cast<double>();
  };
}

}  // namespace

void register_referee(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> without_gil;
  py::class_<Referee>(module, "Referee")
      .def(py::init([](const Game& game, const py::dict& given, const py::function& function) {
        const std::unique_ptr<Game> copy = game.clone();
        referee::Terms terms = referee::terms_in(json_from(given), game.seats());
        referee::Now now = now_of(function);
        const py::gil_scoped_release released;
        return std::make_unique<Referee>(*copy, std::move(terms), std::move(now));
      }))
      .def_static(
          "restored",
          [](const Text& stored, const py::function& function) {
            referee::Now now = now_of(function);
            const py::gil_scoped_release released;
            return std::make_unique<Referee>(Referee::restored(parse_request(stored), std::move(now)));
          })
      .def(
          "stored", [](Referee& referee) { return referee.stored().text(); }, without_gil)
      .def(
          "play", [](Referee& referee, Seat seat, const Text& turn) { referee.play(seat, turn); },
          without_gil)
      .def("resign", &Referee::resign, without_gil)
      .def(
          "forfeit", [](Referee& referee, Seat seat, const Text& reason) { referee.forfeit(seat, reason); },
          without_gil)
      .def("offer_draw", &Referee::offer_draw, without_gil)
      .def("answer_offers", &Referee::answer_offers, without_gil)
      .def(
          "rule", [](Referee& referee, Seat winner, const Text& reason) { referee.rule(winner, reason); },
          without_gil)
      .def("standing", [](Referee& referee) { return to_python(referee.standing()); })
      .def("board", &Referee::board)
      .def("set_header", [](Referee& referee, const py::str& key,
                            const py::str& value) { referee.set_header(to_utf8(key), to_utf8(value)); })
      .def("record", [](Referee& referee) { return referee.record().copy(); })
      .def(
          "record_json", [](Referee& referee) { return records::json_of(referee.record()).text(); },
          without_gil);
  module.def("time_control", [](const Text& text) {
    const referee::TimeControl control = referee::parse_time_control(text);
    return py::make_tuple(control.base, control.increment, control.delay, control.timeline_delay);
  });
}

}  // namespace pyboard
