// Growing a book by drop-out expansion. The next position to search is the one that good play is the most
// likely to reach, and each turn's score is the minimax value of all that follows it.
#pragma once

#include "records/record.h"

namespace pyboard::review {

// With no turn yet. Throws for a game with dice.
PYBOARD_EXPORT records::Record new_book(const Game& start);
// How many have been searched. Throws unless it is a book that was grown here.
PYBOARD_EXPORT int count_book_positions(const records::Record& book);
// After searching up to `more` positions, with `nodes` for each. The threads do not change the result.
PYBOARD_EXPORT records::Record grown_book(records::Record book, int more, std::uint64_t nodes, int threads,
                                          Control& control);

}  // namespace pyboard::review
