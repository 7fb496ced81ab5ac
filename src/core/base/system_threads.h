// The few calls about threads that standard C++ lacks. They are all that the core asks of the system.
#pragma once

#include <cstdint>
#include <functional>

namespace pyboard {

// Room for a pthread_t or a HANDLE.
using SystemThread = std::uintptr_t;

// `work` must outlive the thread.
bool start_system_thread(SystemThread& thread, std::size_t stack_bytes, std::function<void()>& work);
void join_system_thread(SystemThread thread);
// The end towards which this thread's stack grows, or 0 if the system does not say.
std::uintptr_t lowest_stack_address();
void call_in_forked_children(void (*function)());

}  // namespace pyboard
