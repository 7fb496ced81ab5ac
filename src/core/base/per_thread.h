// One object of a type for each thread, destroyed when the thread ends.
#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace pyboard {

template <class T>
T& for_this_thread() {
#ifdef __MINGW32__
  // MinGW frees a thread's variables before it runs their destructors, so the object lives on the heap.
  thread_local T* object = nullptr;
  if (object == nullptr) {
    object = new T;
    abi::__cxa_thread_atexit([](void* made) { delete static_cast<T*>(made); }, object, nullptr);
  }
  return *object;
#else
  thread_local T object;
  return object;
#endif
}

}  // namespace pyboard
