#include "base/shared_map.h"

#include <bit>

namespace pyboard {

SharedMap::SharedMap(std::int64_t megabytes) {
  constexpr std::int64_t kMaxMegabytes = 1 << 20;
  const std::string what = "a table of " + std::to_string(megabytes) + " MB";
  if (megabytes < 1 || megabytes > kMaxMegabytes) {
    throw Error(Fault::kLimit, what + ": the limit is 1 to 1,048,576 MB");
  }
  const std::uint64_t count = std::bit_floor((static_cast<std::uint64_t>(megabytes) << 20) / sizeof(Pair));
  // calloc maps zero pages on first use, so a large table costs nothing until it fills.
  pairs_.reset(static_cast<Pair*>(std::calloc(count, sizeof(Pair))));
  if (!pairs_) throw Error(Fault::kLimit, "cannot allocate " + what);
  mask_ = count - 1;
}

}  // namespace pyboard
