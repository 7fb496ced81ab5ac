#include "python/values.h"

namespace pyboard {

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

Json json_from(py::handle value) {
  using Kind = Json::Kind;
  const auto literal = [](std::string text) { return Json{.kind = Kind::kLiteral, .text = std::move(text)}; };
  if (value.is_none()) return {};
  if (py::isinstance<py::str>(value)) return {.kind = Kind::kString, .text = to_utf8(value)};
  if (py::isinstance<py::bool_>(value)) return literal(value.cast<bool>() ? "true" : "false");
  if (PyIndex_Check(value.ptr()) != 0)
    return literal(py::str(py::int_(py::reinterpret_borrow<py::object>(value))));
  if (PyNumber_Check(value.ptr()) != 0) {
    const std::string text = py::repr(py::float_(py::reinterpret_borrow<py::object>(value)));
    return literal(text == "inf" ? "1e999" : text);
  }
  const bool is_object = py::isinstance<py::dict>(value);
  Json json{.kind = is_object ? Kind::kObject : Kind::kList};
  for (const py::handle item : value) {
    json.items.push_back(is_object ? json_from(py::object(value[item])) : json_from(item));
    if (is_object) json.items.back().key = to_utf8(item);
  }
  return json;
}

namespace {

py::object value_of(const Json& json) {
  switch (json.kind) {
    case Json::Kind::kNull:
      return py::none();
    case Json::Kind::kString:
      return from_utf8(json.text);
    case Json::Kind::kLiteral:
      if (json.text == "true" || json.text == "false") return py::bool_(json.text == "true");
      if (json.text.find('.') != std::string::npos) return py::float_(py::str(json.text));
      return py::int_(std::stoll(json.text));
    case Json::Kind::kList: {
      py::list items;
      for (const Json& item : json.items) items.append(value_of(item));
      return items;
    }
    default: {
      py::dict members;
      for (const Json& member : json.items) members[from_utf8(member.key)] = value_of(member);
      return members;
    }
  }
}

}  // namespace

py::object to_python(const JsonOut& json) { return value_of(parse_json(json.text())); }

}  // namespace pyboard
