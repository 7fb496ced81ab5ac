// A learned evaluation, as the code outside its game sees it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/export.h"

namespace pyboard {

// It never changes, so any number of engines may share one.
class PYBOARD_EXPORT Network {
 public:
  virtual ~Network();
};

// What a network is given of some positions, one after another. Each has one or more boards, and in Gype a
// seat stands for a board.
struct NetworkInputs {
  // For each board.
  std::vector<std::uint8_t> tallies;
  std::vector<std::uint16_t> rows;  // of an embedding, from 1, and then zeros up to a fixed number
  std::vector<std::uint8_t> roles;
  // For each position.
  std::vector<std::int32_t> board_counts;
  std::vector<std::uint8_t> overview;
};

}  // namespace pyboard
