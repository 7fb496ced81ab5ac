// A forked child has copies of its parent's objects, but none of their threads.
#pragma once

#include <utility>

namespace pyboard {

// It differs in a child from what its parent last saw.
int process_generation();

// For a handle to a thread that this process does not have: to join it would wait for ever.
template <class Handle>
void abandon(Handle& handle) {
  union Undestroyed {
    Handle kept;
    ~Undestroyed() {}  // NOLINT(modernize-use-equals-default): that would delete it
  };
  const Undestroyed leaked{std::exchange(handle, {})};
}

}  // namespace pyboard
