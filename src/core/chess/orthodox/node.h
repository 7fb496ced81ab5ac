// Orthodox chess as the search sees it.
#pragma once

#include "chess/orthodox/mate_node.h"
#include "chess/orthodox/picker.h"

namespace pyboard::PYBOARD_PATH::chess {

class OrthodoxNode : public Trail {
 public:
  using ForMates = OrthodoxMateNode;
  using Picker = OrthodoxPicker;
  using Memory = OrthodoxMemory;

  using Trail::Trail;
  OrthodoxNode(const OrthodoxNode& other) : Trail(other) {}

  void attach(Watch& /*watch*/, Memory& memory, BoardTable& /*boards*/) { memory_ = &memory; }
  Picker& picker(int ply) {
    while (length(pickers_) <= ply) pickers_.push_back(std::make_unique<Picker>(*this, memory_->history));
    return *pickers_[ply];
  }

  static bool is_simple() { return true; }
  static bool is_wide() { return false; }

  // A position that has come twice could come a third time.
  bool is_drawn() const {
    if (now().quiet_plies >= 100) return has_turn() || !in_check();
    return std::ranges::count(repeatable_keys(), key()) > 1 || now().lacks_mating_material();
  }

  int evaluate(bool /*in_check*/) const { return score_of(now()); }
  static void correct(int /*error*/, int /*depth*/) {}
  // Fitted on self-play at 2,000 nodes a move.
  static Outlook outlook(std::uint64_t /*nodes*/) { return {.scale = 400, .power = 1, .draws = 360}; }

 private:
  Memory* memory_ = nullptr;
  std::vector<std::unique_ptr<Picker>> pickers_;
};

}  // namespace pyboard::PYBOARD_PATH::chess
