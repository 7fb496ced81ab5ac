// Brings the networks of release 1.1 into today's shapes.
#pragma once

#include "network/file.h"

namespace pyboard {

// New inputs get zero weights, so the network gives the scores that it did. Tensors of other shapes than that
// version had stay as they are, for their game to refuse.
PYBOARD_EXPORT void upgrade_from_version_1(NetworkFile& file);

}  // namespace pyboard
