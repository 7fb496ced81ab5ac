#include "base/error.h"

namespace pyboard {

// Out of line, so that the library and its callers share one identity for the type.
Error::~Error() = default;

}  // namespace pyboard
