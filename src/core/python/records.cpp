// A game's tree and its files.
#include "python/values.h"
#include "questions/edits.h"
#include "records/imports/link.h"
#include "records/json_form.h"
#include "records/pgn/reader.h"
#include "records/pgn/writer.h"
#include "records/turns.h"

namespace pyboard {

namespace {

using namespace records;

int inflate_with_zlib(unsigned char* out, unsigned long* size, const unsigned char* in,
                      unsigned long in_size) {
  const py::gil_scoped_acquire gil;
  const unsigned long room = std::exchange(*size, 0);
  const py::module_ zlib = py::module_::import("zlib");
  const py::object stream = zlib.attr("decompressobj")();
  try {
    const py::bytes text =
        stream.attr("decompress")(py::bytes(reinterpret_cast<const char*>(in), in_size), room);
    *size = static_cast<unsigned long>(std::string_view(text).copy(reinterpret_cast<char*>(out), room));
  } catch (const py::error_already_set& error) {
    if (!error.matches(zlib.attr("error"))) throw;
  }
  return stream.attr("eof").cast<bool>() ? 0 : 1;
}

void register_tree(py::module_& module) {
  py::class_<Record>(module, "Record")
      .def(py::init([](const Game& game) {
        if (game.mid_turn()) throw Error(Fault::kArgument, "a game cannot start in the middle of a turn");
        return Record(game.without_history());
      }))
      .def("kind", [](const Record& record) { return record.start().name(); })
      .def("headers",
           [](const Record& record) {
             py::dict headers;
             for (const auto& [key, value] : record.headers().items())
               headers[from_utf8(key)] = from_utf8(value);
             return headers;
           })
      .def("header",
           [](const Record& record, const py::str& key) -> py::object {
             const std::string name = to_utf8(key);
             return record.headers().has(name) ? py::object(from_utf8(record.headers().get(name)))
                                               : py::none();
           })
      .def("set_header",
           [](Record& record, const py::str& key, const std::optional<py::str>& value) {
             record.set_header(to_utf8(key), value ? std::optional(to_utf8(*value)) : std::nullopt);
           })
      .def("node", [](const Record& record, int node) { return to_python(json_of_node(record, node)); })
      .def("next", &Record::next)
      .def("end_of", &Record::end_of)
      .def("san", &Record::san)
      .def("position_at",
           [](const Record& record, int node) { return with_fresh_dice(record.position_at(node).clone()); })
      .def("add_variation",
           [](Record& record, int parent, const Text& turn) { return record.add_variation(parent, turn); })
      .def("find_variation", [](const Record& record, int parent,
                                const Text& turn) { return record.find_variation(parent, turn); })
      .def("remove", &Record::remove)
      .def("promote", &Record::promote)
      .def("edit", [](Record& record,
                      const py::dict& edit) { return questions::apply_edit(record, json_from(edit)); })
      .def("pgn", write_pgn)
      .def("json", [](const Record& record) { return json_of(record).text(); });
  module.def("record_from", record_from);
  module.def("proof_record",
             [](const Game& game, const std::vector<ProofStep>& steps) { return proof_record(game, steps); });
}

void register_reading(py::module_& module) {
  using namespace py::literals;
  py::class_<ReadGame>(module, "ReadGame")
      .def("error",
           [](const ReadGame& read) {
             return read.error ? to_python(json_of_remark(*read.error)) : py::none();
           })
      .def("warnings",
           [](const ReadGame& read) { return to_python(JsonOut::list_of(read.warnings, json_of_remark)); })
      .def("take_record", [](ReadGame& read) { return std::move(read.record); })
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
  set_inflater(inflate_with_zlib);
}

}  // namespace

void register_records(py::module_& module) {
  register_tree(module);
  register_reading(module);
  module.def("spell_line", spell_line);
}

}  // namespace pyboard
