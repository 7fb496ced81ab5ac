// The view, setting up a position, and a page's questions. JSON crosses as text.
#include "python/binding.h"
#include "questions/questions.h"
#include "search/score.h"
#include "setup/setup.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard {

namespace {

void register_setup(py::module_& module) {
  using setup::Setup;
  py::class_<Setup>(module, "Setup")
      .def(py::init([](const Text& game, const Text& fen) { return setup::open_setup(game, fen); }))
      .def("put", [](Setup& setup, const Text& square, const Text& piece,
                     const Text& board) { setup.put(square, piece, board); })
      .def("add_board", [](Setup& setup, const Text& board) { setup.add_board(board); })
      .def("remove_board", [](Setup& setup, const Text& board) { setup.remove_board(board); })
      .def("set", [](Setup& setup, const Text& name, const Text& value) { setup.set(name, value); })
      .def("fen", &Setup::fen)
      .def("open", &Setup::open)
      .def("view", [](const Setup& setup) { return setup.view().text(); });
}

void register_questions(py::module_& module) {
  module.def("question_names", questions::names);
  module.def("takes_a_file", questions::takes_a_file);
  module.def("answer", questions::answer, py::call_guard<py::gil_scoped_release>());
  py::class_<questions::Search>(module, "SearchQuestion")
      .def(py::init<std::string_view>())
      .def("run",
           [](const questions::Search& search, Engine& engine, Control& control, const py::function& send) {
             const py::gil_scoped_release released;
             search.run(engine, control, [&](const std::string& line) {
               const py::gil_scoped_acquire gil;
               send(line);
             });
           });
}

}  // namespace

void register_view(py::module_& module) {
  module.def("view", [](const Game& game) { return view::board_view(game).text(); });
  module.def("result_text", view::result_text);
  module.def("eval_text", view::eval_text);
  module.def("score_text", [](int score, int mate) { return view::score_text(score, mate); });
  module.def("likely_mate_in", likely_mate_in);
  module.attr("likely_mate_words") = view::kLikelyMateWords;
  register_setup(module);
  register_questions(module);
}

}  // namespace pyboard
