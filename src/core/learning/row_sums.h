// An embedding bag and its gradient, for the trainer. PyTorch's own take several times as long.
#pragma once

#include <cstdint>
#include <span>

#include "base/export.h"

namespace pyboard {

// Bags of rows, as NetworkInputs has them: each is `size` numbers, from 1, of which a 0 ends it early.
struct Bags {
  std::span<const std::uint16_t> rows;
  std::size_t size;
};

// `table` and `sums` are matrices of `width` columns, which is a multiple of 32.
PYBOARD_EXPORT void sum_rows(const Bags& bags, std::size_t width, std::span<const float> table,
                             std::span<float> sums);
PYBOARD_EXPORT void spread_sums(const Bags& bags, std::size_t width, std::span<const float> sums,
                                std::span<float> table);

}  // namespace pyboard
