#include "chess5d/play/changes.h"

#include <utility>

#include "chess5d/turns/safe_jumps.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void Changes::clear() {
  changes_.clear();
  queue_.clear();
  jumps_.clear();
  hop_checks_.clear();
  branch_checks_.clear();
}

PYBOARD_INLINE void Changes::add(const Change& change, int score) {
  if (is_full()) return;
  queue_.push_back(score * kMost + (kMost - 1 - length(changes_)));
  changes_.push_back(change);
}

int Changes::take(int floor) {
  int best = kTaken;
  for (const int each : queue_) best = std::max(best, each);
  if (best < floor * kMost) return -1;
  const int index = kMost - 1 - (best & (kMost - 1));
  queue_[index] = kTaken;
  return index;
}

void Changes::keep_only(unsigned flags) {
  for (int index = 0; index < length(changes_); ++index)
    queue_[index] = changes_[index].step.is(flags) ? queue_[index] : kTaken;
}

PYBOARD_INLINE bool Changes::passes(const RatedStep& step, const Filter& filter) {
  const bool loses = step.is(RatedStep::kLosing);
  if (step.is(RatedStep::kTactical)) return true;
  if (step.is(RatedStep::kCheck)) return !filter.no_checks && !(filter.no_sacrifices && loses);
  return !filter.forcing_only && !(filter.sound_only && loses);
}

void Changes::add_steps(Slot axis, const Filter& filter) {
  const Draft::Head& head = composer_.draft().head(axis);
  const StepCode best = composer_.default_of(axis).code;
  const BoardCache::Steps& steps = composer_.steps_of(axis);
  const StepLimits& limits = composer_.board(axis).limits;
  const bool limited = !composer_.base_is_legal();
  // A check on a board that the present does not reach can wait for its answer.
  const bool free = composer_.is_free(axis);
  CheckSquares across;
  if (!free && filter.finds_checks && multiverse_.line_count() > 1)
    across.add_other_timelines(multiverse_, head.line, head.ply);
  const Bitboard checking = across.of_any_piece();
  const Colour us = multiverse_.mover();
  const Filter wanted = filter;
  const int reply_to = steps.reply_to;
  const StepCode killer = steps.killer;
  for (RatedStep step : memory_.boards.of(steps)) {
    if (limited && !limits.allow(step)) continue;
    int score = step.merit + wanted.merit;
    if (has_bit(checking, step.code.to()) && has_bit(across.of(step.piece), step.code.to())) {
      step.flags |= RatedStep::kCheck;
      score += check_merit(step.is(RatedStep::kLosing)) + tuning::kMeritOfCheckAcross;
    }
    if (!passes(step, wanted)) continue;
    const int history = memory_.steps.of(us, reply_to, step);
    if (step.code == best) score += tuning::kMeritOfBoardsBest;
    if (step.code == killer) score += tuning::kMeritOfKiller;
    add({step, axis, -1, history}, score + history);
  }
}

void Changes::add_skip(Slot axis) { add({{}, axis, -1, 0}, tuning::kMeritOfSkip); }

void Changes::add_winning_captures(Slot axis) {
  const BoardCache::Steps& steps = composer_.steps_of(axis);
  for (const RatedStep& step : memory_.boards.of(steps)) {
    if (step.is(RatedStep::kTactical)) add({step, axis, -1, 0}, step.merit);
  }
}

// Most jumps are quiet, and most nodes want none of those. A mask drops them before any is listed.
PYBOARD_INLINE Bitboard Changes::landings_on(const Snapshot& target, Bitboard prizes,
                                             const CheckSquares* checks, const Filter& filter) const {
  const Bitboard forcing = (target.board[!multiverse_.mover()] & prizes) |
                           (checks != nullptr && !filter.no_checks ? checks->of_any_piece() : 0);
  return target.safety.evasions & (filter.forcing_only ? forcing : kEverySquare);
}

PYBOARD_INLINE void Changes::add_jump(PlannedJump jump, const Board& source, const Board& target,
                                      const CheckSquares* checks, const Filter& filter) {
  const Colour us = multiverse_.mover();
  const Square to = jump.move.to.square;
  const bool captures = has_bit(target[!us], to);
  const Piece piece =
      jump.move.promotion != Piece::kNone ? jump.move.promotion : source.piece_at(jump.move.from.square);
  const bool check = checks != nullptr && has_bit(checks->of(piece), to);
  if (filter.forcing_only && !captures && !check) return;
  const int prize = captures ? kPieceValues[target.piece_at(to)] : 0;
  const int gain =
      prize - exchange_loss(target, us, to, kPieceValues[piece], target.occupied(), kPieceValues);
  RatedStep step{.landing = landing_of(piece, to), .piece = piece};
  rate(step, gain, jump.branches && gain < tuning::kGainWorthBranch ? 0 : prize, check);
  if (!passes(step, filter) || is_full()) return;
  // Few jumps get this far, so only now does a branch find out whether its board is an axis.
  if (jump.branches) jump.head = composer_.draft().axis_at(jump.move.to.line, ply_of(jump.move.to.turn, us));
  const int history = 2 * memory_.jumps[us][jump.branches][step.landing];
  add({step, jump.source, static_cast<std::int16_t>(length(jumps_)), history},
      step.merit + history + filter.merit + (jump.branches ? tuning::kMeritOfBranch : tuning::kMeritOfHop));
  jumps_.push_back(jump);
}

void Changes::add_hops(Slot source, Slot head, const Filter& filter, Bitboard sources, Bitboard targets) {
  const Draft::Head from = composer_.draft().head(source);
  const Draft::Head to = composer_.draft().head(head);
  const Bearing bearing(to.line - from.line, to.ply - from.ply);
  if (!bearing.is_in_range()) return;
  const Bitboard doomed = composer_.steps_of(head).doomed;
  if (doomed != 0) targets &= several_bits(doomed) ? 0 : doomed;
  const Bitboard source_doomed = composer_.steps_of(source).doomed;
  const Snapshot& start = multiverse_.timeline(from.line).existing(from.ply);
  const Snapshot& end = multiverse_.timeline(to.line).existing(to.ply);
  const Bitboard pieces = sources & leavers(start, source_doomed, multiverse_.mover());
  if (pieces == 0 || (targets & end.safety.evasions) == 0) return;
  if (hop_checks_.empty()) hop_checks_.resize(static_cast<std::size_t>(composer_.draft().axis_count()));
  const auto toward_it = [&](const auto& reach) PYBOARD_INLINE_LAMBDA { bearing.arrive(reach); };
  std::optional<CheckSquares>& checks = hop_checks_[head];
  const auto wanted_at = [&](Line line, Ply ply) -> Bitboard {
    if (!checks && to.required && filter.finds_checks) checks.emplace(multiverse_, end, line, ply);
    return targets & landings_on(end, kEverySquare, checks ? &*checks : nullptr, filter);
  };
  for_each_jump(multiverse_, from.line, from.ply, pieces, toward_it, wanted_at, [&](const Move& move) {
    if (lands_safely(move, is_royal_on_arrival(move, start.board), end))
      add_jump({move, source, head, false}, start.board, end.board, checks ? &*checks : nullptr, filter);
  });
}

const CheckSquares& Changes::checks_from_branch(Ply ply) {
  for (const auto& [known, checks] : branch_checks_) {
    if (known == ply) return checks;
  }
  CheckSquares& checks = branch_checks_.emplace_back(ply, CheckSquares()).second;
  checks.add_other_timelines(multiverse_, composer_.draft().next_line(), ply);
  return checks;
}

void Changes::add_branches(Slot source, const Filter& filter, Bitboard sources, bool rewinds_only) {
  const Draft& draft = composer_.draft();
  const Draft::Head from = draft.head(source);
  const Colour us = multiverse_.mover();
  const Bitboard doomed = composer_.steps_of(source).doomed;
  const Snapshot& start = multiverse_.timeline(from.line).existing(from.ply);
  const Bitboard pieces = sources & leavers(start, doomed, us);
  if (pieces == 0) return;
  // Of the board that the next jumps land on.
  const Snapshot* end = nullptr;
  Bitboard landings = 0;
  std::optional<CheckSquares> checks;
  const auto wanted_at = [&](Line line, Ply ply) -> Bitboard {
    if (rewinds_only && ply >= draft.present()) return 0;
    const Timeline& timeline = multiverse_.timeline(line);
    if (const Snapshot* reached = &timeline.existing(ply); std::exchange(end, reached) != reached) {
      checks.reset();
      if (filter.finds_checks && draft.may_rewind() && ply <= draft.present())
        checks.emplace(checks_from_branch(ply)).add_board(*end);
      // No lesser piece is worth a timeline.
      landings = landings_on(*end, majors_of(end->board), checks ? &*checks : nullptr, filter);
    }
    return landings;
  };
  for_each_jump(multiverse_, from.line, from.ply, pieces, EveryWay{multiverse_}, wanted_at,
                [&](const Move& move) {
                  if (lands_safely(move, is_royal_on_arrival(move, start.board), *end))
                    add_jump({move, source, kNoSlot, true}, start.board, end->board,
                             checks ? &*checks : nullptr, filter);
                });
}

void Changes::reward(const Change& change, int bonus) {
  const Colour us = !multiverse_.mover();
  if (change.jump >= 0) {
    MoveHistory::nudge(memory_.jumps[us][jump(change).branches][change.step.landing], bonus);
  } else if (change.step.code) {
    const BoardCache::Steps* steps = memory_.boards.find(composer_.board(change.axis).key);
    memory_.steps.reward(us, steps != nullptr ? steps->reply_to : 0, change.step, bonus);
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
