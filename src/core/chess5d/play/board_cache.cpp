#include "chess5d/play/board_cache.h"

#include "chess5d/play/check_squares.h"
#include "chess5d/play/tuning.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void BoardCache::forget() {
  steps_.fill({});
  written_ = 0;
}

BoardCache::Steps& BoardCache::list(Multiverse& multiverse, Line line, const MoveHistory& history,
                                    const BoardTable& killers) {
  Timeline& timeline = multiverse.timeline(line);
  const std::uint64_t key = timeline.hash();
  Steps& steps = steps_[key % steps_.size()];
  const Snapshot& head = timeline.head();
  const Colour us = colour_of(timeline.last_ply());
  const Snapshot* before = timeline.find(timeline.last_ply() - 1);
  const int reply_to = before != nullptr ? last_landing(before->board, head.board, !us) : 0;
  const std::uint64_t family = before != nullptr ? ~before->hash : ~key;
  history.prefetch(reply_to);
  killers.prefetch(family);
  CheckSquares checks;
  checks.add_board(head);
  checks.add_past(multiverse, line, timeline.last_ply());
  const MoveContext context{multiverse.rules().geometry, head.safety, multiverse.passers(line),
                            time_attackers(timeline)};
  RatedStep* const first = &ring_[written_ % kRing];
  StepRater rater(head.board, us, checks, kPieceValues, multiverse.rules().promotions, first);
  generate_moves<true>(head.board, us, context, rater);

  steps = {key,
           written_,
           context.doomed,
           family,
           {},
           static_cast<std::uint16_t>(rater.end() - first),
           static_cast<std::uint16_t>(reply_to),
           {killers.find(family).move}};
  written_ += steps.count;
  // The ring is larger than the nearer caches, so the next board's place is fetched now.
  for (std::size_t ahead = 8; ahead <= 48; ahead += 8) prefetch_line(&ring_[written_ % kRing + ahead]);
  return steps;
}

RatedStep BoardCache::likeliest(const Steps& steps, Colour us, const MoveHistory& history) const {
  const std::span<const RatedStep> all = of(steps);
  // The score, and then the place, so that the first of the best wins.
  std::int64_t best = INT64_MIN;
  for (int place = 0; place < steps.count; ++place) {
    const int score = all[place].merit + history.of(us, steps.reply_to, all[place]) +
                      (all[place].code == steps.killer ? tuning::kMeritOfKiller : 0);
    best = std::max(best, std::int64_t{score} * 0x10000 + (0xffff - place));
  }
  return all[0xffff - (best & 0xffff)];
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
