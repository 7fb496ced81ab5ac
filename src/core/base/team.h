#pragma once

#include "base/crew.h"

namespace pyboard {

// The threads that one job may spread a part of itself over.
struct Team {
  Crew& crew;
  Control& control;
};

}  // namespace pyboard
