#include "base/tunable.h"

#include <vector>

namespace pyboard {

namespace {

// The constants list themselves before `main`, in no set order.
std::vector<Tunable>& listed_tunables() {
  static std::vector<Tunable> listed;
  return listed;
}

}  // namespace

std::span<const Tunable> tunables() { return listed_tunables(); }

bool list_tunable(const Tunable& tunable) noexcept {
  listed_tunables().push_back(tunable);
  return true;
}

}  // namespace pyboard
