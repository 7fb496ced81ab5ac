// Constants that a tuner may fit. In a release each is `constexpr`. A build with PYBOARD_TUNING makes it a
// variable, which is one for the whole process.
#pragma once

#include <span>
#include <string_view>

#include "base/export.h"

namespace pyboard {

struct Tunable {
  std::string_view name;  // the constant's, without its k
  int* value;
  int usual, least, most;
};

// Empty in a release.
PYBOARD_EXPORT std::span<const Tunable> tunables();
bool list_tunable(const Tunable& tunable) noexcept;

}  // namespace pyboard

// The search must be sound for every value from `least` to `most`.
#ifdef PYBOARD_TUNING
#define PYBOARD_TUNABLE(name, usual, least, most) \
  inline int name = (usual);                      \
  inline const bool name##IsListed = ::pyboard::list_tunable({&#name[1], &(name), (usual), (least), (most)})
#else
#define PYBOARD_TUNABLE(name, usual, least, most) \
  inline constexpr int name = (usual);            \
  static_assert((least) <= (usual) && (usual) <= (most))
#endif
