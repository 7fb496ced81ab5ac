// What the files of the Python module share.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <climits>

#include "engine/open.h"

namespace pyboard {

namespace py = pybind11;

// Any str. A lone surrogate becomes an escape, and then an ordinary error in the core.
struct Text : std::string {};

// Any int. A huge one saturates, so that the core's own limit names the fault.
struct Whole {
  int value = 0;
  operator int() const { return value; }
};

void register_game(py::module_& module);
void register_engine(py::module_& module);
void register_chess(py::module_& module);
void register_gype(py::module_& module);
void register_episode(py::module_& module);
void register_learning(py::module_& module);
void register_records(py::module_& module);
void register_referee(py::module_& module);
void register_studies(py::module_& module);
void register_view(py::module_& module);

bool on_main_thread();

// Runs `work(control)` without the GIL, and lets Ctrl-C end it. `work` must touch nothing that Python can
// change.
template <class Work>
auto interruptible(Control* given, Work work) {
  Control own;
  Control& control = given != nullptr ? *given : own;
  if (on_main_thread()) {
    control.set_interrupt_check([] {
      const py::gil_scoped_acquire gil;
      return PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0;
    });
  }
  try {
    auto result = [&] {
      const py::gil_scoped_release released;
      return work(control);
    }();
    if (PyErr_Occurred() == nullptr) return result;
  } catch (const Error&) {
    if (PyErr_Occurred() == nullptr) throw;
  }
  throw py::error_already_set();
}

}  // namespace pyboard

// A game's own type is private to its CPU path, so Python gets the interface that it implements.
template <>
struct pybind11::polymorphic_type_hook<pyboard::Game> {
  static const void* get(const pyboard::Game* game, const std::type_info*& type) {
    if (game == nullptr) return nullptr;
    if (game->name() == "chess5d") return as<pyboard::Chess5d>(game, type);
    return game->name() == "gype" ? as<pyboard::Gype>(game, type) : as<pyboard::Chess>(game, type);
  }

  template <class Interface>
  static const void* as(const pyboard::Game* game, const std::type_info*& type) {
    type = &typeid(Interface);
    return static_cast<const Interface*>(game);
  }
};

namespace pybind11::detail {

template <>
struct type_caster<pyboard::Text> {
  PYBIND11_TYPE_CASTER(pyboard::Text, const_name("str"));

  bool load(handle source, bool /*convert*/) {
    if (!PyUnicode_Check(source.ptr())) return false;
    const auto encoded =
        reinterpret_steal<bytes>(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "backslashreplace"));
    if (!encoded) throw error_already_set();
    value.assign(static_cast<std::string_view>(encoded));
    return true;
  }
};

template <>
struct type_caster<pyboard::Whole> {
  PYBIND11_TYPE_CASTER(pyboard::Whole, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    if (PyIndex_Check(source.ptr()) == 0) return false;
    const Py_ssize_t number = PyNumber_AsSsize_t(source.ptr(), nullptr);
    if (number == -1 && PyErr_Occurred() != nullptr) throw error_already_set();
    value.value = static_cast<int>(std::clamp<Py_ssize_t>(number, -INT_MAX, INT_MAX));
    return true;
  }
};

template <class Kind, class Storage>
struct type_caster<pyboard::Index<Kind, Storage>> {
  using Index = pyboard::Index<Kind, Storage>;
  PYBIND11_TYPE_CASTER(Index, const_name("int"));

  bool load(handle source, bool convert) {
    make_caster<pyboard::Whole> whole;
    if (!whole.load(source, convert)) return false;
    value = Index(cast_op<pyboard::Whole>(whole));
    return true;
  }
  static handle cast(Index index, return_value_policy /*policy*/, handle /*parent*/) {
    return PyLong_FromLong(index);
  }
};

}  // namespace pybind11::detail
