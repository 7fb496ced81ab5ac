// What each die could do if it moved now. A move changes that for few of them.
#pragma once

#include "gype/evaluation/worth.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Prospect {
  std::int16_t gain;  // by a chain or a Hat's move
  std::int16_t
      entries;  // of its six faces or, where its face is known, all or none: those with which it arrives
};

// By cell, for the dice that have not arrived.
using Prospects = std::array<Prospect, kCellCount>;

Prospects prospects_of(const Position& position, const Worths& worths);

// One position's prospects, each with the cells that it rests on.
class ProspectMemory {
 public:
  ProspectMemory(const Position& position, const Worths& worths);

  // For a position that differs only in the dice on `changed`, or in what those are worth.
  Prospects after(const Position& position, const Worths& worths, Cells changed) const;

 private:
  Prospects prospects_;
  std::array<Cells, kCellCount> grounds_;  // by die
  Cells racers_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
