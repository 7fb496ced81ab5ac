// What the C interface's files share: the handles, and the guard that turns exceptions into codes.
#pragma once

#include <cstring>
#include <new>

#include "capi/pyboard.h"
#include "engine/engine.h"
#include "records/record.h"

struct pyboard_board {
  std::unique_ptr<pyboard::Game> game;
  std::string text;
  std::unique_ptr<pyboard::Engine> engine = nullptr;  // kept warm between searches with a time limit
};

struct pyboard_stop {
  std::atomic<bool> requested = false;
  std::atomic<double> seconds = std::numeric_limits<double>::infinity();
};

struct pyboard_record {
  pyboard::records::Record record;
  std::string text = {};
  pyboard_node node = {};
};

namespace pyboard {

pyboard_code fail(pyboard_code code, const char* message) noexcept;

// Runs `work` unless one of `required` is null.
template <class Work, class... Pointers>
pyboard_code guarded(Work work, Pointers... required) noexcept {
  if (!(... && static_cast<bool>(required))) return fail(PYBOARD_BAD_ARGUMENT, "a required argument is NULL");
  try {
    work();
    return PYBOARD_OK;
  } catch (const Error& error) {
    // The codes follow the order of the faults.
    return fail(static_cast<pyboard_code>(PYBOARD_BAD_ARGUMENT + static_cast<int>(error.fault())),
                error.what());
  } catch (const std::bad_alloc&) {
    return fail(PYBOARD_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(PYBOARD_INTERNAL_ERROR, error.what());
  }
}

// The fields that the caller's version of a struct has, and zeros for the rest.
template <class Struct>
Struct known_fields(const Struct* given) {
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof(size));
  if (size <= sizeof(size) || size % sizeof(int) != 0)
    throw Error(Fault::kArgument, "set the struct's size field to its sizeof");
  Struct whole{};
  std::memcpy(&whole, given, std::min(size, sizeof(Struct)));
  return whole;
}

// Keeps `make()` in a handle, and gives it out.
template <class Handle, class Make, class... Pointers>
pyboard_code give_text(Handle* handle, const char** text, Make make, Pointers... required) {
  return guarded([&] { *text = (handle->text = make()).c_str(); }, handle, text, required...);
}

inline std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

// Many calls may share one stop, while each needs a clock of its own.
class LinkedControl : public Control {
 public:
  explicit LinkedControl(const pyboard_stop* stop) {
    if (stop == nullptr) return;
    follow(stop->requested);
    set_timeout(stop->seconds);
  }
};

}  // namespace pyboard
