#include "chess5d/turns/turn_space.h"

#include <utility>

#include "chess5d/turns/safe_jumps.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Bitboard TurnSpace::royal_range(const Board& board) const {
  const Bitboard royals = board.royals(mover_);
  const Bitboard kings = royals & board[kKingStep];
  const Bitboard castling_room = sideways(kings & board[kUnmoved]) & ~board.occupied();
  Bitboard range =
      royals | crowning_squares_ | (neighbours(kings) & ~board[mover_]) | sideways(castling_room);
  for (const Square queen : Squares{royals & ~kings}) range |= piece_attacks(board, queen) & ~board[mover_];
  return range;
}

PYBOARD_INLINE void TurnSpace::find_axes(const Multiverse& multiverse) {
  axes_.clear();
  axis_by_line_.clear();
  const int ours = multiverse.timelines_made(mover_);
  for (Line line = lowest_; line <= highest_; ++line) {
    const bool playable = multiverse.is_playable(line);
    axis_by_line_.push_back(playable ? Slot(length(axes_)) : kNoSlot);
    if (!playable) continue;
    int wakes_at = 0;
    if (!multiverse.is_active(line)) {
      const bool made_by_mover = (line >= 0) == (mover_ == kWhite);
      wakes_at = made_by_mover ? INT_MAX : multiverse.ordinal(line) - ours - 1;
    }
    axes_.push_back({line, multiverse.timeline(line).last_ply(), wakes_at,
                     time_attackers(multiverse.timeline(line)), multiverse.passers(line), 0, 0});
  }
  active_branches_ = std::max(0, multiverse.timelines_made(!mover_) + 1 - ours);
}

// Lists the safe jumps board by board, and gathers what could stand on a head after them.
class TurnSpace::JumpLister {
 public:
  JumpLister(TurnSpace& space, const Multiverse& multiverse) : space_(space), multiverse_(multiverse) {}

  PYBOARD_INLINE void list(Slot source, Bitboard jumpers) {
    const Axis& axis = space_.axes_[source];
    source_ = source;
    royal_jumpers_ = multiverse_.timeline(axis.line).head().board[kRoyal];
    for_each_jump(
        multiverse_, axis.line, axis.ply, jumpers, EveryWay{multiverse_},
        [this](Line line, Ply ply) PYBOARD_INLINE_LAMBDA { return turn_to(line, ply); },
        [this](const Move& move) PYBOARD_INLINE_LAMBDA { add(move); });
    leave_target();
  }

  Board hunters;  // every enemy piece
  Bitboard royals = 0;

 private:
  PYBOARD_INLINE Bitboard turn_to(Line line, Ply ply) {
    const Timeline& timeline = multiverse_.timeline(line);
    if (target_ != &timeline.existing(ply)) leave_target();
    target_ = &timeline.existing(ply);
    head_ = ply == timeline.last_ply() ? space_.axis_by_line_[line - space_.lowest_] : kNoSlot;
    const Bitboard doomed = head_ == kNoSlot ? kEverySquare : space_.axes_[head_].doomed;
    hop_squares_ = doomed == 0 ? kEverySquare : several_bits(doomed) ? 0 : doomed;
    return target_->safety.evasions;
  }

  PYBOARD_INLINE void leave_target() {
    if (!std::exchange(has_landed_, false)) return;
    royals |= target_->board.royals(space_.mover_);
    hunters.overlay(target_->board, target_->board[!space_.mover_]);
  }

  PYBOARD_INLINE void add(const Move& move) {
    const Square to = move.to.square;
    const bool royal = has_bit(royal_jumpers_, move.from.square) || is_royal(move.promotion);
    if (royal) {
      if (has_bit(target_->attacked(), to)) return;
      royals |= bit(to);
    }
    has_landed_ = true;
    space_.jumps_.push_back({move, source_, head_, has_bit(hop_squares_, to), royal});
  }

  TurnSpace& space_;
  const Multiverse& multiverse_;
  const Snapshot* target_ = nullptr;
  Slot source_ = kNoSlot, head_ = kNoSlot;
  Bitboard royal_jumpers_ = 0, hop_squares_ = 0;
  bool has_landed_ = false;
};

void TurnSpace::build(const Multiverse& multiverse, bool mid_turn, bool with_jumps) {
  const Colour us = mover_ = multiverse.mover();
  lowest_ = multiverse.lowest_line();
  highest_ = multiverse.highest_line();
  // A legal turn leaves no threat, and the reply adds only boards that such a threat cannot use.
  hopeless_ = (mid_turn || multiverse.turns_played() < 2) && has_threat(multiverse);
  crowning_squares_ = multiverse.rules().promotes_to_royal ? multiverse.rules().geometry.last_rank[us] : 0;
  find_axes(multiverse);
  single_ = axes_.size() == 1 && !mid_turn;

  JumpLister lister(*this, multiverse);
  Board& hunters = lister.hunters;
  Bitboard& royals = lister.royals;
  jumps_.clear();
  most_branches_ = 0;
  for (Slot index{0}; index < length(axes_); ++index) {
    Axis& axis = axes_[index];
    const Snapshot& source = multiverse.timeline(axis.line).head();
    royals |= royal_range(source.board);
    axis.first_jump = axis.end_jump = length(jumps_);
    const Bitboard jumpers = with_jumps ? leavers(source, axis.doomed, us) : 0;
    if (jumpers == 0) continue;
    lister.list(index, jumpers);
    axis.end_jump = length(jumps_);
    most_branches_ += axis.end_jump > axis.first_jump ? 1 : 0;
  }

  const int span = highest_ - lowest_ + most_branches_;
  quiet_ = span == 0;
  if (quiet_) return;
  for (Line line = lowest_; line <= highest_; ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    royals |= timeline.trail(!us);
    hunters.overlay(timeline.head().board, timeline.head().board[!us]);
  }
  lookout_ = Lookout(royals, span);
  quiet_ = lookout_.suspects(hunters, !us) == 0;
}

void TurnSpace::find_spans(const Multiverse& multiverse, std::vector<Span>& spans) const {
  spans.clear();
  Ply present = multiverse.present_ply();
  spans.push_back({0, most_branches_, present, colour_of(present) != mover_});
  // Each branch wakes one more of the opponent's timelines, which matters if it ends no later than the
  // present.
  const int side = mover_ == kWhite ? -1 : 1;
  const Line centre(mover_ == kWhite && multiverse.rules().even ? -1 : 0);
  for (int branches = 1; branches <= most_branches_; ++branches) {
    const Line woken = centre + side * (multiverse.timelines_made(mover_) + branches + 1);
    if (!multiverse.has_line(woken)) break;
    if (multiverse.timeline(woken).last_ply() > present) continue;
    present = multiverse.timeline(woken).last_ply();
    spans.back().most = branches - 1;
    spans.push_back({branches, most_branches_, present, colour_of(present) != mover_});
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
