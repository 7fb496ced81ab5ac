// Marks the C++ symbols that the Python module and the core's tests take from the shared library.
#pragma once

#ifndef _WIN32
#define PYBOARD_EXPORT __attribute__((visibility("default")))
#elif defined(PYBOARD_BUILDING)
#define PYBOARD_EXPORT __declspec(dllexport)
#else
#define PYBOARD_EXPORT __declspec(dllimport)
#endif
