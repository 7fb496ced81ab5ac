#include "chess5d/turns/viability.h"

namespace pyboard::PYBOARD_PATH::chess5d {

void Viability::begin(Multiverse& multiverse, Watch& watch) {
  multiverse_ = &multiverse;
  watch_ = &watch;
  lowest_ = multiverse.lowest_line();
  heads_.clear();
  for (Line line = lowest_; line <= multiverse.highest_line(); ++line)
    heads_.push_back({multiverse.timeline(line).last_ply()});
}

void Viability::take_back() {
  while (multiverse_->line_count() > length(heads_)) multiverse_->remove_branch();
  for (Line line = lowest_; line <= multiverse_->highest_line(); ++line) {
    while (multiverse_->timeline(line).last_ply() > head(line).ply) multiverse_->remove_head(line);
    head(line).filled = false;
  }
}

bool Viability::has_turn(bool mid_turn) {
  take_back();
  return can_end(mid_turn);
}

bool Viability::can_end(bool mid_turn) {
  if (mid_turn && has_threat(*multiverse_)) return false;
  if (mid_turn && has_present_passed()) return true;
  if (!finder_.find(*multiverse_, mid_turn, *watch_)) return false;
  for (const Move& move : finder_.moves()) {
    if (!move.is_jump() && has_head(move.from.line)) head(move.from.line).filler = move;
  }
  return true;
}

bool Viability::allows(const Move& move) {
  watch_->tick();
  if (const std::optional<bool> allowed = allows_with_fillers(move)) return *allowed;
  take_back();
  const bool branched = multiverse_->play_unchecked(move);
  const bool allowed = can_end(true);
  multiverse_->undo(move, branched);
  return allowed;
}

std::optional<bool> Viability::allows_with_fillers(const Move& move) {
  const Ply target_ply = ply_of(move.to.turn, multiverse_->mover());
  for (Line line = lowest_; has_head(line); ++line) {
    Head& each = head(line);
    const bool is_needed = line == move.from.line || (line == move.to.line && each.ply == target_ply);
    if (!each.filler || each.filled != is_needed) continue;
    if (is_needed) {
      multiverse_->remove_head(line);
    } else {
      multiverse_->add_step(*each.filler);
    }
    each.filled = !is_needed;
  }
  const bool branched = multiverse_->play_unchecked(move);
  const std::optional<Path> threat = first_threat(*multiverse_);
  const bool is_settled = threat ? !needs_a_filler(*threat) : has_present_passed();
  multiverse_->undo(move, branched);
  return is_settled ? std::optional(!threat) : std::nullopt;
}

bool Viability::needs_a_filler(const Path& threat) const {
  for (int step = 0; step <= threat.steps; ++step) {
    const Line line = threat.line_at(step);
    if (!has_head(line)) continue;
    const Head& each = heads_[line - lowest_];
    if (each.filled && threat.ply_at(step) > each.ply) return true;
  }
  return false;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
