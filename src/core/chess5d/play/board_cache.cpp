#include "chess5d/play/board_cache.h"

#include "chess5d/play/check_squares.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void BoardCache::forget() {
  steps_.fill({});
  written_ = 0;
}

BoardCache::Steps& BoardCache::list(Multiverse& multiverse, Line line, const MoveHistory& history) {
  Timeline& timeline = multiverse.timeline(line);
  const std::uint64_t key = timeline.hash();
  Steps& steps = steps_[key % steps_.size()];
  const RatedStep known_best = steps.key == key ? steps.best : RatedStep();
  const Snapshot& head = timeline.head();
  const Colour us = colour_of(timeline.last_ply());
  CheckSquares checks;
  checks.add_board(head.board, us);
  checks.add_past(multiverse, line, timeline.last_ply());
  const MoveContext context{multiverse.rules().geometry, head.safety, multiverse.passers(line),
                            time_attackers(multiverse, line)};
  RatedStep* const first = &ring_[written_ % kRing];
  StepRater rater(head.board, us, checks, kPieceValues, multiverse.rules().promotions, first);
  generate_moves<true>(head.board, us, context, rater);

  const Snapshot* before = timeline.find(timeline.last_ply() - 1);
  steps = {key,
           written_,
           context.doomed,
           known_best,
           static_cast<std::uint16_t>(rater.end() - first),
           static_cast<std::uint16_t>(before != nullptr ? last_landing(before->board, head.board, !us) : 0)};
  written_ += steps.count;
  int best_score = known_best.code ? INT_MAX : INT_MIN;
  for (const RatedStep& step : of(steps)) {
    const int score = step.merit + history.of(us, steps.reply_to, step);
    if (score <= best_score) continue;
    best_score = score;
    steps.best = step;
  }
  return steps;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
