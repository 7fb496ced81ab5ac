// A fault or a repair, at a byte of the text that is being read.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace pyboard {

struct Finding : std::runtime_error {
  Finding(const std::string& cause, std::uint32_t place) : std::runtime_error(cause), at(place) {}
  std::string cause() const { return what(); }

  std::uint32_t at;
};

}  // namespace pyboard
