// The players that do not search. Each requires a position with a move.
#pragma once

#include "gype/evaluation/network.h"

namespace pyboard::PYBOARD_PATH::gype {

// A random die, then a random one of its roll, steps and hops; a chain goes on or stops at random. With
// `path`, also the move's spelling.
Move random_move(const Position& position, Random& random, std::vector<Cell>* path = nullptr);
SpelledMove random_spelled_move(const Position& position, Random& random);

// The baseline: the move that brings one die nearest to a free destination cell.
SpelledMove greedy_move(const Position& position, Random& random);

// The order of a side's home row that gives it the best chance.
std::vector<Face> best_order(Position position, Side side, const GypeNetwork& network);

}  // namespace pyboard::PYBOARD_PATH::gype
