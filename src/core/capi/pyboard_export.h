/* Marks the symbols that the shared library exports. */
#ifndef PYBOARD_EXPORT_H
#define PYBOARD_EXPORT_H

#if defined(__EMSCRIPTEN__) && defined(PYBOARD_BUILDING)
#define PYBOARD_API __attribute__((used, visibility("default")))
#elif !defined(_WIN32)
#define PYBOARD_API __attribute__((visibility("default")))
#elif defined(PYBOARD_BUILDING)
#define PYBOARD_API __declspec(dllexport)
#else
#define PYBOARD_API __declspec(dllimport)
#endif

#endif
