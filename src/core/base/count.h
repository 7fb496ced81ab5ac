// Arithmetic on counts: exact, or an error.
#pragma once

#include "base/error.h"
#include "base/intrinsics.h"
#include "base/limits.h"

namespace pyboard::PYBOARD_PATH {

[[noreturn]] PYBOARD_NOINLINE inline void throw_count_overflow() {
  throw Error(Fault::kLimit, "the count is past the limit of 18,446,744,073,709,551,615 (64 bits)");
}

PYBOARD_INLINE Count exact_sum(Count a, Count b) {
  Count sum = 0;
  if (add_overflows(a, b, sum)) throw_count_overflow();
  return sum;
}

PYBOARD_INLINE Count exact_product(Count a, Count b) {
  Count product = 0;
  if (multiply_overflows(a, b, product)) throw_count_overflow();
  return product;
}

}  // namespace pyboard::PYBOARD_PATH
