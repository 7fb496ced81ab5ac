// Python's plain values as the core's JSON, and back. Limits, results and edits cross in this one form.
#pragma once

#include "base/json_out.h"
#include "python/binding.h"

namespace pyboard {

// Users' text may hold a lone surrogate, which must survive.
py::str from_utf8(std::string_view text);
std::string to_utf8(py::handle text);

Json json_from(py::handle value);
py::object to_python(const JsonOut& json);

}  // namespace pyboard
