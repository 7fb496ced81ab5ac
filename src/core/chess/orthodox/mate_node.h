// Orthodox chess as the mate solver sees it.
#pragma once

#include "chess/orthodox/picker.h"
#include "search/mates/mate_node.h"

namespace pyboard::PYBOARD_PATH::chess {

class OrthodoxMateNode : public Trail {
 public:
  using Memory = OrthodoxMemory;

  explicit OrthodoxMateNode(const Trail& root) : Trail(root) {}

  static void attach(Watch& /*watch*/, Memory& /*memory*/) {}
  std::uint64_t table_key() const { return Trail::key(); }
  static Step turn_of(const Hint& hint) {
    const StepCode code{hint[0]};
    return {code.from(), code.to(), code.promotion()};
  }
  int evaluate(bool /*in_check*/) const { return score_of(now()); }

  // The draws depend on which positions have come, and not on their order.
  std::uint64_t key() const {
    std::uint64_t history = static_cast<unsigned>(now().quiet_plies);
    for (const std::uint64_t each : repeatable_keys()) history += mix(each);
    return combine(Trail::key(), history);
  }
  bool is_drawn() const {
    return now().quiet_plies >= 100 || std::ranges::count(repeatable_keys(), Trail::key()) >= 3 ||
           now().lacks_mating_material();
  }
  float freedom() const { return search::rough_log(static_cast<std::uint64_t>(now().count_moves())); }
  bool last_turn_captures() const { return has_bit(before().board.occupied(), last_turn().to); }
  static bool same_moves(Step a, Step b) { return a == b; }

  template <class Visit>
  void echo(Step step, Visit visit) {
    const std::vector<Step> steps = now().steps();
    if (std::ranges::find(steps, step) == steps.end()) return;
    play(step);
    visit();
    undo(step);
  }

  template <class Visit>
  bool list(search::Stage stage, bool is_last_turn, Visit visit) {
    const bool checks_only = stage == search::Stage::kChecks;
    std::vector<Step> steps = now().steps();
    std::stable_partition(steps.begin(), steps.end(),
                          [&](Step step) { return has_bit(now().board.occupied(), step.to); });
    for (const Step step : steps) {
      play(step);
      const bool more = (checks_only && !in_check()) || visit();
      undo(step);
      if (!more) break;
    }
    return !checks_only || is_last_turn;
  }
};

}  // namespace pyboard::PYBOARD_PATH::chess
