#include "chess5d/play/changes.h"

#include "chess5d/turns/safe_jumps.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void Changes::clear() {
  changes_.clear();
  queue_.clear();
  jumps_.clear();
  hop_checks_.clear();
  branch_checks_.clear();
}

inline void Changes::add(const Change& change, int score) {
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

void Changes::drop_quiet() {
  for (int index = 0; index < length(changes_); ++index)
    queue_[index] = changes_[index].is_forcing() ? queue_[index] : kTaken;
}

PYBOARD_INLINE bool Changes::passes(const RatedStep& step, const Filter& filter) {
  return step.is(RatedStep::kTactical | RatedStep::kCheck) ||
         !(filter.forcing_only || (filter.sound_only && step.is(RatedStep::kLosing)));
}

void Changes::add_steps(Slot axis, const Filter& filter) {
  const Draft::Head& head = composer_.draft().head(axis);
  const BoardCache::Steps& steps = composer_.steps_of(axis);
  const StepLimits& limits = composer_.board(axis).limits;
  const bool limited = !composer_.base_is_legal();
  // A check on a board that the present does not reach can wait for its answer.
  const bool free = composer_.is_free(axis);
  CheckSquares across;
  if (!free && filter.finds_checks && multiverse_.line_count() > 1)
    across.add_other_timelines(multiverse_, head.line, head.ply);
  const Bitboard checking = across.of_any_piece();
  for (RatedStep step : memory_.boards.of(steps)) {
    if (limited && !limits.allow(step)) continue;
    int score = step.merit + filter.merit;
    if (has_bit(checking, step.code.to()) && has_bit(across.of(traits_of(step.piece)), step.code.to())) {
      step.flags |= RatedStep::kCheck;
      score += check_merit(step.is(RatedStep::kLosing)) + tuning::kMeritOfCheckAcross;
    }
    if (!passes(step, filter)) continue;
    const int history = memory_.steps.of(multiverse_.mover(), steps.reply_to, step);
    add({step, axis, -1, history},
        score + history + (step.code == steps.best.code ? tuning::kMeritOfBoardsBest : 0));
  }
}

void Changes::add_skip(Slot axis) { add({{}, axis, -1, 0}, tuning::kMeritOfSkip); }

void Changes::add_winning_captures(Slot axis) {
  const BoardCache::Steps& steps = composer_.steps_of(axis);
  for (const RatedStep& step : memory_.boards.of(steps)) {
    if (step.is(RatedStep::kTactical)) add({step, axis, -1, 0}, step.merit);
  }
}

PYBOARD_INLINE void Changes::add_jump(const PlannedJump& jump, const Board& source, const Board& target,
                                      const CheckSquares* checks, const Filter& filter) {
  const Colour us = multiverse_.mover();
  const Square to = jump.move.to.square;
  const bool captures = has_bit(target[!us], to);
  if (filter.forcing_only && !captures && (checks == nullptr || !has_bit(checks->of_any_piece(), to))) return;
  const Piece piece =
      jump.move.promotion != Piece::kNone ? jump.move.promotion : source.piece_at(jump.move.from.square);
  const bool check = checks != nullptr && has_bit(checks->of(traits_of(piece)), to);
  if (filter.forcing_only && !captures && !check) return;
  const int prize = captures ? kPieceValues[target.piece_at(to)] : 0;
  const int gain =
      prize - exchange_loss(target, us, to, kPieceValues[piece], target.occupied(), kPieceValues);
  RatedStep step{.landing = landing_of(piece, to), .piece = piece};
  rate(step, gain, jump.branches && gain < tuning::kGainWorthBranch ? 0 : prize, check);
  if (!passes(step, filter) || is_full()) return;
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
  const Snapshot& start = *multiverse_.timeline(from.line).find(from.ply);
  const Snapshot& end = *multiverse_.timeline(to.line).find(to.ply);
  const Bitboard pieces = sources & leavers(start, source_doomed, multiverse_.mover());
  if (pieces == 0 || (targets & end.safety.evasions) == 0) return;
  hop_checks_.resize(static_cast<std::size_t>(composer_.draft().axis_count()));
  const auto toward_it = [&](const auto& reach) { bearing.follow(reach); };
  for_each_jump(multiverse_, from.line, from.ply, pieces, toward_it, [&](const Move& move) {
    if (move.to.line != to.line || move.to.turn != to.ply / 2 || !has_bit(targets, move.to.square)) return;
    if (!lands_safely(move, is_royal_on_arrival(move, start.board), end, multiverse_.mover())) return;
    std::optional<CheckSquares>& checks = hop_checks_[head];
    if (!checks && to.required && filter.finds_checks)
      checks.emplace(multiverse_, end.board, to.line, to.ply);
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
  const Snapshot& start = *multiverse_.timeline(from.line).find(from.ply);
  const Bitboard pieces = sources & leavers(start, doomed, us);
  if (pieces == 0) return;
  // Jumps to one board come in runs.
  Place known = place_at(from.line, from.ply, Square(0));
  const Snapshot* end = &start;
  Slot head = kNoSlot;
  std::optional<CheckSquares> checks;
  for_each_jump(multiverse_, from.line, from.ply, pieces, EveryWay{multiverse_}, [&](const Move& move) {
    const Ply ply = ply_of(move.to.turn, us);
    if (rewinds_only && ply >= draft.present()) return;
    if (!known.same_board(move.to)) {
      known = move.to;
      end = multiverse_.timeline(move.to.line).find(ply);
      head = ply + 1 >= multiverse_.timeline(move.to.line).last_ply() ? draft.axis_at(move.to.line, ply)
                                                                      : kNoSlot;
      checks.reset();
      if (filter.finds_checks && draft.may_rewind() && ply <= draft.present())
        checks.emplace(checks_from_branch(ply)).add_board(end->board, us);
    }
    if (lands_safely(move, is_royal_on_arrival(move, start.board), *end, us))
      add_jump({move, source, head, true}, start.board, end->board, checks ? &*checks : nullptr, filter);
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
