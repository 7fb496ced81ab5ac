// A position with a network to score it, as both alpha-beta and the mate solver walk it.
#pragma once

#include "chess5d/notation/wire.h"
#include "chess5d/play/memory.h"
#include "chess5d/turns/explorer.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class RatedPosition : public Explorer {
 public:
  using Turn = chess5d::Turn;
  using Memory = SearchMemory;

  RatedPosition(const Multiverse& multiverse, bool mid_turn, const Network5d& network)
      : Explorer(multiverse, mid_turn), network_(network) {}
  // A copy is attached to nothing.
  RatedPosition(const RatedPosition& other) : Explorer(other), network_(other.network_) {}

  void attach(Watch& watch, Memory& memory) {
    Explorer::attach(watch);
    memory_ = &memory;
  }

  int evaluate(bool in_check) { return memory_->values.evaluate(network_, multiverse_, in_check); }
  static bool is_drawn() { return false; }
  static std::string text(const Turn& turn) { return to_text(turn); }

 protected:
  const Network5d& network_;
  Memory* memory_ = nullptr;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
