#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "base/export.h"

namespace pyboard {

enum class Fault : std::uint8_t {
  kArgument,       // a setting that makes no sense
  kPosition,       // a malformed position or an unknown variant
  kInvalidMove,    // text that is no move at all
  kIllegalMove,    // a move that the rules forbid here
  kAmbiguousMove,  // text that fits several moves
  kLimit,          // past a documented limit
  kStopped,        // asked to stop before the answer was known
};

class PYBOARD_EXPORT Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  ~Error() override;
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace pyboard
