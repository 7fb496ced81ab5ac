// An edit of a game, as JSON: the one form in which Python, C, JavaScript and a page ask for it.
#pragma once

#include "base/fields.h"
#include "base/json_out.h"
#include "records/record.h"

namespace pyboard::questions {

// docs/frontends.md lists the edits. It returns the node that the edit leads to.
PYBOARD_EXPORT int apply_edit(records::Record& record, const Fields& request);
// The same, with an answer that gives that node, the way to it, and the marks of the main line.
JsonOut answer_edit_of(records::Record& record, const Fields& request);
// That answer for any node, with the record too.
JsonOut whole_answer(const records::Record& record, int node);

records::Record record_in_field(const Fields& request, std::string_view name);
// A path gives the index of the variation at each turn.
int node_along(const records::Record& record, const std::vector<int>& path);

}  // namespace pyboard::questions
