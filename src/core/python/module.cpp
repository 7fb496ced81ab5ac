// pyboard._core. It is private: src/pyboard/_core.pyi describes it, and the package wraps it.
#include <array>
#include <cstring>

#include "python/binding.h"

// The build writes it: see cmake/build_id.cmake.
extern const char* const kBuildId;

namespace pyboard {

namespace {

void translate(
    std::exception_ptr pointer) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  // In the order of the faults.
  constexpr std::array kClasses = {"InputError",       "InvalidPositionError", "InvalidMoveError",
                                   "IllegalMoveError", "AmbiguousMoveError",   "LimitError",
                                   "StoppedError"};
  try {
    if (pointer) std::rethrow_exception(pointer);
  } catch (const Error& error) {
    // A quoted token may have been cut in the middle of a character.
    const auto message = py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(error.what(), static_cast<Py_ssize_t>(std::strlen(error.what())), "replace"));
    const py::object type =
        py::module_::import("pyboard._errors").attr(kClasses[static_cast<std::size_t>(error.fault())]);
    py::set_error(type, type(message));
  }
}

}  // namespace

bool on_main_thread() {
  const py::object main_thread = py::module_::import("threading").attr("main_thread")();
  return main_thread.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
}

}  // namespace pyboard

PYBIND11_MODULE(_core, module) {
  using namespace pyboard;
  py::register_local_exception_translator(translate);
  module.attr("version") = PYBOARD_VERSION;
  module.attr("build_id") = kBuildId;
  module.def("cpu_path", cpu_path);
  module.def("compiler", compiler);
  register_game(module);
  register_learning(module);
  register_engine(module);
  register_chess(module);
  register_gype(module);
  register_episode(module);
  register_records(module);
  register_referee(module);
  register_studies(module);
  register_view(module);
}
