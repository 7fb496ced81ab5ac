// What the C interface's files share: the handles, and the guard that turns exceptions into codes.
#pragma once

#include <new>

#include "capi/pyboard.h"
#include "engine/engine.h"

struct pyboard_board {
  std::unique_ptr<pyboard::Game> game;
  std::string text;
  std::unique_ptr<pyboard::Engine> engine = nullptr;  // kept warm between searches with a time limit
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

// Later versions may add fields to a struct, so its size says which ones the caller knows.
template <class Struct>
void check_size(const Struct& given) {
  if (given.size < sizeof(Struct)) throw Error(Fault::kArgument, "set the struct's size field to its sizeof");
}

}  // namespace pyboard
