// Brings the networks of release 1.1 into today's shapes.
#pragma once

#include "network/file.h"

namespace pyboard {

// New inputs get zero weights, so the network gives the scores that it did. It stops at a tensor of another
// shape than that version had, which leaves a file that its game refuses.
PYBOARD_EXPORT void upgrade_from_version_1(NetworkFile& file);

}  // namespace pyboard
