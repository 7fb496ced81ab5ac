#include "chess5d/turns/jump_counts.h"

#include "chess5d/turns/safe_jumps.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

class JumpTally {
 public:
  JumpTally(const Multiverse& multiverse, const TurnSpace& space, JumpCounts& counts)
      : multiverse_(multiverse),
        space_(space),
        counts_(counts),
        rewinds_before_(space.active_branches() > 0 ? multiverse.present_ply() : Ply(0)) {}

  void count_from(Slot source) {
    const Axis& axis = space_.axes()[source];
    const Snapshot& start = multiverse_.timeline(axis.line).head();
    const Bitboard jumpers = leavers(start, axis.doomed, start.mover);
    royals_ = start.board[kRoyal];
    all_ = rewinding_ = 0;
    // A ray does not say whose it is, so royal sliders have a pass of their own.
    for (const bool royal : {false, true}) {
      const Bitboard royal_sliders = royals_ & start.board[kOneAxis];
      const Bitboard pieces = jumpers & (royal ? royal_sliders : ~royal_sliders);
      if (pieces == 0) continue;
      rays_are_royal_ = royal;
      const auto landings = [this](Line line, Ply ply) PYBOARD_INLINE_LAMBDA { return turn_to(line, ply); };
      const MoverView<const decltype(landings)> view{multiverse_, landings};
      EveryWay{multiverse_}(Reach(view, start.board, pieces, axis.line, axis.ply, *this));
    }
    counts_.all += all_;
    counts_.rewinding += rewinding_;
    counts_.by_axis[source] += all_ - rewinding_;
  }

  PYBOARD_INLINE void take(const Rays& rays) {
    add(rays.count(), [&](Bitboard squares) { return (rays & squares).count(); });
  }
  PYBOARD_INLINE void take(Bitboard squares) {
    add(count_bits(squares), [&](Bitboard among) { return count_bits(squares & among); });
  }
  PYBOARD_INLINE void take(Trait trait, Square from, Bitboard squares) {
    if (trait == kKingStep && has_bit(royals_, from)) squares &= ~target_->attacked();
    const Bitboard last_rank = multiverse_.rules().geometry.last_rank[multiverse_.mover()];
    if (trait == kBrawnCapture && !has_bit(last_rank, from)) {
      for (const Piece choice : multiverse_.rules().promotions)
        take(squares & last_rank & (is_royal(choice) ? ~target_->attacked() : kEverySquare));
      squares &= ~last_rank;
    }
    take(squares);
  }

 private:
  PYBOARD_INLINE Bitboard turn_to(Line line, Ply ply) {
    target_ = &multiverse_.timeline(line).existing(ply);
    head_ = space_.slot_of(line, ply + 1);
    rewinds_ = ply < rewinds_before_;
    return target_->safety.evasions & (rays_are_royal_ ? ~target_->attacked() : kEverySquare);
  }

  template <class CountAmong>
  PYBOARD_INLINE void add(int jumps, CountAmong count_among) {
    all_ += jumps;
    rewinding_ += rewinds_ ? jumps : 0;
    if (head_ == kNoSlot) return;
    const Bitboard doomed = space_.axes()[head_].doomed;
    counts_.by_axis[head_] += doomed == 0 ? jumps : several_bits(doomed) ? 0 : count_among(doomed);
  }

  const Multiverse& multiverse_;
  const TurnSpace& space_;
  JumpCounts& counts_;
  Ply rewinds_before_;
  const Snapshot* target_ = nullptr;
  Slot head_ = kNoSlot;
  Bitboard royals_ = 0;
  int all_ = 0, rewinding_ = 0;
  bool rewinds_ = false, rays_are_royal_ = false;
};

}  // namespace

JumpCounts count_jumps(const Multiverse& multiverse, const TurnSpace& space) {
  JumpCounts counts;
  counts.by_axis.assign(space.axes().size(), 0);
  JumpTally tally(multiverse, space, counts);
  for (Slot source{0}; source < length(space.axes()); ++source) tally.count_from(source);
  return counts;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
