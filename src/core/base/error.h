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

// Where in a compound input a fault lies, such as "blocks" and 2 for the third block of a 5DFEN.
struct Origin {
  std::string_view part;  // a literal; empty for the input as a whole
  int index = 0;
};

class PYBOARD_EXPORT Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message, Origin origin = {})
      : std::runtime_error(message), fault_(fault), origin_(origin) {}
  ~Error() override;
  Fault fault() const { return fault_; }
  Origin origin() const { return origin_; }

 private:
  Fault fault_;
  Origin origin_;
};

// Runs `work`, and says of any error in it that it lies in `origin`.
template <class Work>
decltype(auto) within(Origin origin, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(error.fault(), error.what(), origin);
  }
}

// A message without the quoted input with which it may begin.
inline std::string bare_cause(const Error& error) {
  const std::string_view message = error.what();
  const std::size_t end = message.starts_with('\'') ? message.find("': ") : std::string_view::npos;
  return std::string(end == std::string_view::npos ? message : message.substr(end + 3));
}

}  // namespace pyboard
