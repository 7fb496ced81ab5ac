// 5D chess as the search sees it.
#pragma once

#include "chess5d/notation/wire.h"
#include "chess5d/play/mate_node.h"
#include "chess5d/play/picker.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Node : public Explorer {
 public:
  using Turn = chess5d::Turn;
  using ForMates = MateNode;
  using Picker = chess5d::Picker;
  using Memory = SearchMemory;

  Node(const Multiverse& multiverse, bool mid_turn, const Network5d& network)
      : Explorer(multiverse, mid_turn), network_(network) {}
  Node(const Node& other) : Explorer(other), network_(other.network_) {}

  void attach(Watch& watch, Memory& memory) {
    Explorer::attach(watch);
    memory_ = &memory;
    pickers_.push_back(std::make_unique<Picker>(multiverse_, memory, finder_, watch, true, mid_turn()));
  }
  Picker& picker(int ply) {
    while (length(pickers_) <= ply)
      pickers_.push_back(std::make_unique<Picker>(multiverse_, *memory_, finder_, *watch_, false, false));
    return *pickers_[ply];
  }

  int evaluate(bool in_check) { return memory_->values.evaluate(network_, multiverse_, in_check); }
  // As `tools/train.py --check` fits it. So +100 expects 65% of the points.
  search::Outlook outlook() const { return {.scale = 190, .power = 0.7, .draws = network_.draws()}; }
  bool in_check() {
    // Later, a turn leaves no threat from a board that it has not made.
    if (multiverse_.turns_played() < 2 || mid_turn()) return is_in_check(multiverse_);
    bool checked = false;
    const Ply present = for_each_required_line([&](Line line) {
      Snapshot& head = multiverse_.timeline(line).head();
      if (!head.checked)
        head.checked = head.safety.evasions != kEverySquare || time_attackers(multiverse_, line) != 0;
      checked = checked || *head.checked;
    });
    return checked || (multiverse_.line_count() > 1 && is_in_check_across(multiverse_, present));
  }
  static bool is_drawn() { return false; }
  static std::string text(const Turn& turn) { return to_text(turn); }

  bool is_simple() const {
    int required = 0;
    for_each_required_line([&](Line /*line*/) { ++required; });
    return required == 1;
  }

 private:
  // Returns the present.
  template <class Visit>
  Ply for_each_required_line(Visit visit) const {
    const Ply present = multiverse_.present_ply();
    for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line) {
      if (multiverse_.timeline(line).last_ply() == present && multiverse_.is_active(line)) visit(line);
    }
    return present;
  }

  const Network5d& network_;
  Memory* memory_ = nullptr;
  std::vector<std::unique_ptr<Picker>> pickers_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
