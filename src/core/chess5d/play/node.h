// 5D chess as the search sees it.
#pragma once

#include "chess5d/play/mate_node.h"
#include "chess5d/play/picker.h"
#include "search/chances.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Node : public RatedPosition {
 public:
  using ForMates = MateNode;
  using Picker = chess5d::Picker;

  using RatedPosition::RatedPosition;
  Node(const Node& other) : RatedPosition(other) {}

  void attach(Watch& watch, Memory& memory, BoardTable& boards) {
    RatedPosition::attach(watch, memory);
    boards_ = &boards;
  }
  Picker& picker(int ply) {
    while (length(pickers_) <= ply) {
      const Picker* parent = pickers_.empty() ? nullptr : pickers_.back().get();
      pickers_.push_back(std::make_unique<Picker>(multiverse_, *memory_, *boards_, finder_, *watch_, parent,
                                                  parent == nullptr && starts_mid_turn()));
    }
    return *pickers_[ply];
  }

  // Starts to load what the next calls will look up.
  PYBOARD_INLINE void prefetch() {
    for (Line line = multiverse_.lowest_line(); line <= multiverse_.highest_line(); ++line) {
      const std::uint64_t key = multiverse_.timeline(line).hash();
      memory_->boards.prefetch(key);
      boards_->prefetch(key);
    }
  }
  int evaluate(bool in_check) {
    return RatedPosition::evaluate(in_check) + memory_->corrections.of(multiverse_);
  }
  void correct(int error, int depth) { memory_->corrections.learn(multiverse_, error, depth); }
  // A lead that a longer search has found is surer. `tools/train.py --check` fits the curve for one length.
  Outlook outlook(std::uint64_t nodes) const {
    constexpr double kLongSearch = 50'000, kLongScale = 150;
    const double shortness = kLongSearch / std::clamp(static_cast<double>(nodes), 1.0, kLongSearch);
    const double scale = std::min<double>(kLongScale * std::pow(shortness, 0.1), search::kScoreOfUnitOdds);
    return {.scale = scale, .power = 0.85, .draws = network_.draws()};
  }
  bool in_check() {
    // Later, a turn leaves no threat from a board that it has not made.
    if (multiverse_.turns_played() < 2 || mid_turn()) return is_in_check(multiverse_);
    const Ply present = multiverse_.present_ply();
    for (Line line = multiverse_.lowest_active_line(); line <= multiverse_.highest_active_line(); ++line) {
      if (multiverse_.timeline(line).last_ply() == present && is_checked(multiverse_.timeline(line)))
        return true;
    }
    return is_in_check_across(multiverse_, present);
  }

  bool is_wide() const { return multiverse_.line_count() >= 3; }
  bool is_simple() const {
    const Ply present = multiverse_.present_ply();
    int required = 0;
    for (Line line = multiverse_.lowest_active_line(); line <= multiverse_.highest_active_line(); ++line)
      required += multiverse_.timeline(line).last_ply() == present ? 1 : 0;
    return required == 1;
  }

 private:
  BoardTable* boards_ = nullptr;
  std::vector<std::unique_ptr<Picker>> pickers_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
