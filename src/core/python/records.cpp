// Game files.
#include "python/binding.h"
#include "records/editing.h"
#include "records/reader.h"
#include "records/turns.h"
#include "records/writer.h"

namespace pyboard {

namespace {

using namespace records;

// Users' text may hold a lone surrogate, which must survive.
py::str from_utf8(std::string_view text) {
  const auto decode = [text](const char* errors) {
    return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), errors);
  };
  PyObject* decoded = decode("surrogatepass");
  if (decoded == nullptr) {
    PyErr_Clear();
    decoded = decode("replace");
  }
  return py::reinterpret_steal<py::str>(decoded);
}

std::string to_utf8(py::handle text) {
  const auto encoded =
      py::reinterpret_steal<py::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass"));
  if (!encoded) throw py::error_already_set();
  return encoded;
}

py::tuple remark_tuple(const Remark& remark) {
  return py::make_tuple(from_utf8(remark.cause), remark.line, remark.column, from_utf8(remark.excerpt));
}

// A tree crosses as rows of its parent's row, move, starting comment, comment and NAGs. A parent comes before
// its children, and those come in their order.
py::list rows_of(const Record& record) {
  py::list rows;
  std::vector<std::pair<int, int>> queue = {{0, -1}};
  for (int row = 0; row < length(queue); ++row) {
    const Node& node = record.nodes[queue[row].first];
    rows.append(py::make_tuple(queue[row].second, node.move, from_utf8(node.starting_comment),
                               from_utf8(node.comment), node.nags));
    for (const int child : node.variations) queue.emplace_back(child, row);
  }
  return rows;
}

Record record_of(const Game& start, const py::iterable& headers, const py::iterable& rows) {
  Record record{{}, start.clone(), {}};
  for (const py::handle header : headers)
    record.headers.set(to_utf8(header[py::int_(0)]), to_utf8(header[py::int_(1)]));
  for (const py::handle item : rows) {
    const auto row = item.cast<py::tuple>();
    const int parent = row[0].cast<int>();
    if (!record.nodes.empty())
      record.nodes.at(static_cast<std::size_t>(parent)).variations.push_back(length(record.nodes));
    record.nodes.push_back(
        {parent, to_utf8(row[1]), to_utf8(row[2]), to_utf8(row[3]), row[4].cast<std::vector<int>>()});
  }
  return record;
}

void register_reading(py::module_& module) {
  using namespace py::literals;
  py::class_<ReadGame>(module, "ReadGame")
      .def("error",
           [](const ReadGame& read) -> py::object {
             return read.error ? py::object(remark_tuple(*read.error)) : py::none();
           })
      .def("warnings",
           [](const ReadGame& read) {
             py::list warnings;
             for (const Remark& warning : read.warnings) warnings.append(remark_tuple(warning));
             return warnings;
           })
      .def("headers",
           [](const ReadGame& read) {
             py::list headers;
             for (const auto& [key, value] : read.record.headers.items())
               headers.append(py::make_tuple(from_utf8(key), from_utf8(value)));
             return headers;
           })
      .def("rows", [](const ReadGame& read) { return rows_of(read.record); })
      .def(
          "start", [](const ReadGame& read) { return read.record.start.get(); },
          py::return_value_policy::reference_internal)
      .def(
          "end", [](const ReadGame& read) { return read.end.get(); },
          py::return_value_policy::reference_internal);

  py::class_<Reader>(module, "Reader")
      .def(py::init([](const py::function& chunk, Text game, bool strict) {
             const Source source = [chunk] { return to_utf8(chunk()); };
             return std::make_unique<Reader>(source, ReadOptions{std::move(game), strict});
           }),
           "chunk"_a, "game"_a, "strict"_a)
      .def("next", &Reader::next);

  module.def("plain_signs", [](const Text& text) { return plain_signs(text); });
}

}  // namespace

void register_records(py::module_& module) {
  using namespace py::literals;
  register_reading(module);
  module.def("header_name", [](const py::str& key) { return from_utf8(header_name(to_utf8(key))); });
  module.def("write_pgn", [](const Game& start, const py::iterable& headers, const py::iterable& rows,
                             bool full) { return write_pgn(record_of(start, headers, rows), full); });
  module.def("write_json", [](const Game& start, const py::iterable& headers, const py::iterable& rows) {
    return write_json(record_of(start, headers, rows));
  });
  module.def(
      "play_and_spell",
      [](Game& game, const Text& turn, bool full) { return play_and_spell(game, turn, full); }, "game"_a,
      "turn"_a, "full"_a = false);
  module.def("play_written_turn", [](Game& game, const Text& turn) { return play_written_turn(game, turn); });
  module.def("finished_turns", finished_turns);
  module.def("is_same_choice", is_same_choice);
  module.def("find_turn", [](const Game& game, const Text& turn, const std::vector<std::string>& known) {
    const FoundTurn found = find_turn(game, turn, known);
    return std::pair(found.move, found.index);
  });
  module.def("proof_record", [](const Game& game, const std::vector<ProofStep>& steps) {
    return ReadGame{std::nullopt, proof_record(game, steps)};
  });
}

}  // namespace pyboard
