// Reviews, openings and puzzles. A job that gives up the GIL works on a copy.
#include "engine/limits.h"
#include "engine/reports.h"
#include "python/values.h"
#include "review/openings/book.h"
#include "review/openings/growth.h"
#include "review/openings/merger.h"
#include "review/puzzles/duals.h"
#include "review/puzzles/puzzles.h"
#include "review/review.h"

namespace pyboard {

namespace {

using records::Record;

py::object review_record(Record& record, Engine& engine, const py::dict& limits, const py::function& on_turn,
                         Control* given) {
  const review::Reviewer reviewer(record, limits_without_default(json_from(limits)));
  const JsonOut turns = interruptible(given, [&](Control& control) {
    return reviewer.run(engine, control, [&](const JsonOut& /*turn*/) {
      const py::gil_scoped_acquire gil;
      if (PyErr_Occurred() == nullptr) on_turn();
    });
  });
  return to_python(review::mark_all(record, turns));
}

void register_openings(py::module_& module) {
  using review::Book;
  using review::Merger;
  py::class_<Merger>(module, "Merger")
      .def(py::init([](const py::str& player) { return std::make_unique<Merger>(to_utf8(player)); }))
      .def_static("is_tree", Merger::is_tree)
      .def("add", &Merger::add)
      .def("trees", &Merger::trees);
  py::class_<Book>(module, "Book")
      .def(py::init())
      .def_static("built_in", Book::built_in, py::return_value_policy::reference)
      .def("add", &Book::add)
      .def("empty", &Book::empty)
      .def("answer", [](const Book& book, const Game& game, const py::dict& limits) {
        const std::optional<SearchReport> report = book.answer(game, limits_from(json_from(limits)));
        return report ? to_python(report_json(game, *report)) : py::none();
      });
  module.def("new_book", review::new_book);
  module.def("count_book_positions", review::count_book_positions);
  module.def("grown_book", [](const Record& book, Whole more, std::uint64_t nodes, Whole threads) {
    Record copy = book.copy();
    return interruptible(nullptr, [&](Control& control) {
      return review::grown_book(std::move(copy), more, nodes, threads, control);
    });
  });
}

void register_puzzles(py::module_& module) {
  module.def("find_puzzles",
             [](const Record& game, Whole turns, std::uint64_t nodes, Engine& engine, Control* given) {
               const Record copy = game.copy();
               return interruptible(given, [&](Control& control) {
                 return review::find_puzzles(copy, turns, nodes, engine, control);
               });
             });
  module.def("find_duals", [](const Game& game, const std::vector<std::string>& keys, Whole turns,
                              const py::dict& limits, Engine& engine) {
    const std::unique_ptr<Game> copy = game.clone();
    const SearchOptions options = limits_without_default(json_from(limits));
    return to_python(interruptible(nullptr, [&](Control& control) {
      return review::find_duals(*copy, keys, turns, options, engine, control);
    }));
  });
}

}  // namespace

void register_studies(py::module_& module) {
  module.def("review", review_record);
  register_openings(module);
  register_puzzles(module);
}

}  // namespace pyboard
