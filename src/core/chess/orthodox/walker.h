// Orthodox chess as perft sees it.
#pragma once

#include "base/count.h"
#include "base/watch.h"
#include "chess/orthodox/notation.h"

namespace pyboard::PYBOARD_PATH::chess {

class OrthodoxWalker {
 public:
  explicit OrthodoxWalker(const Orthodox& root) : root_(root) {}
  OrthodoxWalker(const OrthodoxWalker& other) : root_(other.root_) {}
  OrthodoxWalker& operator=(const OrthodoxWalker&) = delete;

  static void attach(Watch& /*watch*/) {}
  std::uint64_t key() const { return now_->key(); }
  PYBOARD_INLINE Count count_turns() const { return static_cast<Count>(now_->count_moves()); }

  template <class Visit>
  void for_each_turn(Visit visit) {
    for_each_child([&](Step /*step*/) { visit(1); });
  }

  template <class Visit>
  void for_each_named_turn(Visit visit) {
    for_each_child([&](Step step) { visit([&] { return uci_of(step); }, 1); });
  }

 private:
  template <class Visit>
  PYBOARD_INLINE void for_each_child(Visit visit) {
    Orthodox::StepBuffer buffer;
    const Orthodox* parent = now_;
    for (const Step step : parent->list_steps(buffer)) {
      const Orthodox child = parent->after(step);
      now_ = &child;
      visit(step);
    }
    now_ = parent;
  }

  Orthodox root_;
  const Orthodox* now_ = &root_;
};

}  // namespace pyboard::PYBOARD_PATH::chess
