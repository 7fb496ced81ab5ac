#include "base/system_threads.h"

#include <bit>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace pyboard {

#ifdef _WIN32

namespace {
unsigned __stdcall run_work(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return 0;
}
}  // namespace

bool start_system_thread(SystemThread& thread, std::size_t stack_bytes, std::function<void()>& work) {
  thread = _beginthreadex(nullptr, static_cast<unsigned>(stack_bytes), run_work, &work,
                          STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  return thread != 0;
}

void join_system_thread(SystemThread thread) {
  WaitForSingleObject(std::bit_cast<HANDLE>(thread), INFINITE);
  CloseHandle(std::bit_cast<HANDLE>(thread));
}

std::uintptr_t lowest_stack_address() {
  MEMORY_BASIC_INFORMATION stack{};
  VirtualQuery(&stack, &stack, sizeof(stack));
  return std::bit_cast<std::uintptr_t>(stack.AllocationBase);
}

void call_in_forked_children(void (*)()) {}

#elif defined(__EMSCRIPTEN__)

bool start_system_thread(SystemThread&, std::size_t, std::function<void()>&) { return false; }
void join_system_thread(SystemThread) {}
std::uintptr_t lowest_stack_address() { return 0; }
void call_in_forked_children(void (*)()) {}

#else

namespace {
void* run_work(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}
}  // namespace

bool start_system_thread(SystemThread& thread, std::size_t stack_bytes, std::function<void()>& work) {
  pthread_attr_t settings;
  if (pthread_attr_init(&settings) != 0) return false;
  pthread_t started{};
  const bool running = pthread_attr_setstacksize(&settings, stack_bytes) == 0 &&
                       pthread_create(&started, &settings, run_work, &work) == 0;
  pthread_attr_destroy(&settings);
  thread = std::bit_cast<SystemThread>(started);
  return running;
}

void join_system_thread(SystemThread thread) { pthread_join(std::bit_cast<pthread_t>(thread), nullptr); }

std::uintptr_t lowest_stack_address() {
#if defined(__APPLE__)
  return std::bit_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
         pthread_get_stacksize_np(pthread_self());
#elif defined(__linux__)
  pthread_attr_t settings;
  if (pthread_getattr_np(pthread_self(), &settings) != 0) return 0;
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&settings, &lowest, &size);
  pthread_attr_destroy(&settings);
  return std::bit_cast<std::uintptr_t>(lowest);
#else
  return 0;
#endif
}

void call_in_forked_children(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

#endif

}  // namespace pyboard
