// The reviews of release 1.1, which had no tags. Only their exact words tell them from a person's notes.
#pragma once

#include "records/record.h"

namespace pyboard::review {

void forget_untagged_review(records::Record& record);

}  // namespace pyboard::review
