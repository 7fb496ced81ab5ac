// The order in which the search tries the moves of orthodox chess.
#pragma once

#include <utility>

#include "chess/move_history.h"
#include "chess/orthodox/evaluation.h"
#include "chess/orthodox/trail.h"
#include "search/alpha_beta/node.h"
#include "search/tuning.h"

namespace pyboard::PYBOARD_PATH::chess {

struct OrthodoxMemory final : ThreadMemory {
  MoveHistory history;
  void forget() override { history.forget(); }
};

class OrthodoxPicker {
 public:
  OrthodoxPicker(Trail& trail, MoveHistory& history) : trail_(trail), history_(history) {}

  void start(const search::Request& request) {
    const Orthodox& now = reset(request.depth);
    BoardChecks checks;
    checks.add_board(now.board, now.mover, royal_lines_of(now.board, !now.mover));
    StepRater rater(now.board, now.mover, checks, kOrthodoxValues, kOrthodoxPromotions, steps_.data());
    generate_moves<true>(now.board, now.mover, context(), rater);
    count_ = static_cast<int>(rater.end() - steps_.data());
    for (int index = 0; index < count_; ++index) {
      const RatedStep& step = steps_[index];
      scores_[index] = step.code.bits == request.hint[0] ? INT_MAX : step.merit + history_of(step);
    }
  }
  void start_from(Step step, search::Request request) {
    adopt(step);
    request.hint = best_hint();
    start(request);
  }
  void start_captures() {
    const Orthodox& now = reset(0);
    for_each_winning_capture(now.board, now.mover, context(), kOrthodoxValues, kOrthodoxPromotions,
                             -merit::kEvenWithin, [&](StepCode code, int gain) {
                               steps_[count_] = {.code = code, .flags = RatedStep::kTactical};
                               scores_[count_++] = gain;
                             });
  }

  bool next(search::Appetite appetite) {
    finish();
    while (tried_ < count_) {
      const auto best =
          std::max_element(&scores_[tried_], &scores_[tried_] + (count_ - tried_)) - scores_.data();
      const bool wanted = is_wanted(steps_[best], appetite);
      const int place = wanted ? tried_++ : --count_;
      std::swap(steps_[place], steps_[best]);
      std::swap(scores_[place], scores_[best]);
      if (!wanted) continue;
      return make_again(place);
    }
    return false;
  }
  int ticket() const { return current_; }
  bool make_again(int ticket) {
    finish();
    current_ = ticket;
    trail_.play(step_of(last()));
    return made_ = true;
  }

  search::TurnFacts facts() const {
    return {last().is(RatedStep::kTactical), last().is(RatedStep::kLosing), history_of(last())};
  }
  void write(Step& step) const { step = step_of(last()); }
  std::uint64_t novelty() const { return last().code.bits; }
  void adopt() { best_ = last().code; }
  void adopt(Step step) { best_ = StepCode::of(step.from, step.to, step.promotion); }
  Hint best_hint() const { return {best_.bits}; }
  void reward() {
    if (last().is(RatedStep::kTactical)) return;
    const int bonus = MoveHistory::bonus_at(depth_);
    for (int index = 0; index < tried_; ++index) {
      history_.reward(us_, reply_to_, steps_[index], index == current_ ? bonus : -bonus);
    }
  }
  void nudge(int bonus) { history_.reward(us_, reply_to_, last(), bonus); }
  static int breadth() { return 1; }
  static bool was_complete() { return true; }
  void finish() {
    if (std::exchange(made_, false)) trail_.undo({});
  }

 private:
  static Step step_of(const RatedStep& step) {
    return {step.code.from(), step.code.to(), step.code.promotion()};
  }

  const Orthodox& reset(int depth) {
    const Orthodox& now = trail_.now();
    us_ = now.mover;
    reply_to_ = trail_.has_before() ? last_landing(trail_.before().board, now.board, !us_) : 0;
    depth_ = depth;
    count_ = tried_ = 0;
    return now;
  }
  MoveContext context() const {
    return {kOrthodoxGeometry, safety_of(trail_.now().board, us_), trail_.now().passer};
  }
  const RatedStep& last() const { return steps_[current_]; }
  int history_of(const RatedStep& step) const { return history_.of(us_, reply_to_, step); }
  bool is_wanted(const RatedStep& step, search::Appetite appetite) const {
    if (appetite == search::Appetite::kEvery || step.is(RatedStep::kTactical | RatedStep::kCheck))
      return true;
    return appetite == search::Appetite::kSensible &&
           (depth_ >= tuning::kExchangePruningDepth || !step.is(RatedStep::kLosing));
  }

  Trail& trail_;
  MoveHistory& history_;
  std::array<RatedStep, std::tuple_size_v<Orthodox::StepBuffer>> steps_;
  std::array<int, std::tuple_size_v<Orthodox::StepBuffer>> scores_{};
  int count_ = 0, tried_ = 0, current_ = 0, depth_ = 0, reply_to_ = 0;
  Colour us_ = kWhite;
  StepCode best_;
  bool made_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess
