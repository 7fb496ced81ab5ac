// A position's distinct moves, one at a time, each in its shortest spelling.
#pragma once

#include "gype/rules/lattice.h"

namespace pyboard::PYBOARD_PATH::gype {

class MoveStream {
 public:
  explicit MoveStream(const Position& position) : MoveStream(position, position.dice(position.mover())) {}
  // Gives the moves of just these dice of the mover's.
  MoveStream(const Position& position, Cells dice);
  std::optional<SpelledMove> next();

 private:
  // A chain, as its last hop and the chain before it.
  struct Chain {
    Crossed dice;
    std::uint32_t shorter;
    std::uint8_t point;
  };

  void start_die(Cell from);
  SpelledMove spell(const Lattice& lattice, std::size_t chain) const;

  Position position_;
  Cells dice_left_;
  std::vector<SpelledMove> short_moves_;
  std::optional<Lattice> lattice_;
  std::vector<Chain> chains_;  // breadth first, from the empty one
  PointsByDice seen_;
  std::size_t given_ = 0, extended_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::gype
