// The boards of a 5D game. Boards never change: a move adds them and an undo removes them.
#pragma once

#include <algorithm>
#include <cassert>
#include <climits>
#include <optional>
#include <span>
#include <vector>

#include "base/small_vector.h"
#include "chess5d/rules/timeline.h"

namespace pyboard::PYBOARD_PATH::chess5d {

using Move = Move5d;
// The moves of a turn, in an order in which they can be played.
using Turn = SmallVector<Move, 6>;

constexpr Place place_at(Line line, Ply ply, Square square) {
  return {line, static_cast<std::int16_t>(ply / 2), square};
}

struct Rules {
  Geometry geometry;
  bool even = false;
  std::vector<Piece> promotions = {Piece::kQueen};  // with just kNone, a pawn stays a pawn
  bool promotes_to_royal = false;
};

class Multiverse {
 public:
  // `timelines` run upward from `lowest_line`.
  Multiverse(Rules rules, std::vector<Timeline> timelines, Line lowest_line);
  Multiverse(const Multiverse& other);
  Multiverse(Multiverse&&) noexcept = default;
  Multiverse& operator=(const Multiverse& other) { return *this = Multiverse(other); }
  Multiverse& operator=(Multiverse&&) noexcept = default;

  const Rules& rules() const { return rules_; }
  Colour mover() const { return mover_; }

  Line lowest_line() const { return lowest_; }
  Line highest_line() const { return highest_; }
  int line_count() const { return highest_ - lowest_ + 1; }
  bool has_line(Line line) const { return line >= lowest_ && line <= highest_; }
  // A line may lie up to kMargin beyond those that exist, and then has no board.
  static constexpr int kMargin = 3;
  const Timeline& timeline(Line line) const { return centre_[line]; }
  Timeline& timeline(Line line) { return centre_[line]; }

  PYBOARD_INLINE const Snapshot* find(Line line, Ply ply) const {
    return has_line(line) ? timeline(line).find(ply) : nullptr;
  }
  // Requires that the mover has a board at `place`.
  PYBOARD_INLINE const Board& board_at(Place place) const {
    assert(find(place.line, ply_of(place.turn, mover_)) != nullptr);
    return timeline(place.line).existing(ply_of(place.turn, mover_)).board;
  }
  bool is_playable(Line line) const { return colour_of(timeline(line).last_ply()) == mover_; }
  bool is_head(Place place) const { return timeline(place.line).last_ply() == ply_of(place.turn, mover_); }

  int timelines_made(Colour colour) const {
    return colour == kWhite ? highest_ : -lowest_ - (rules_.even ? 1 : 0);
  }
  // Which of its maker's timelines this is; 0 for the centre.
  int ordinal(Line line) const { return line >= 0 ? line : -line - (rules_.even ? 1 : 0); }
  // Requires that the timeline exists.
  bool is_active(Line line) const { return line >= lowest_active_ && line <= highest_active_; }
  Line lowest_active_line() const { return lowest_active_; }
  Line highest_active_line() const { return highest_active_; }
  Line next_line() const { return mover_ == kWhite ? highest_ + 1 : lowest_ - 1; }
  PYBOARD_INLINE Ply present_ply() const {
    Ply present = timeline(lowest_active_).last_ply();
    for (Line line = lowest_active_ + 1; line <= highest_active_; ++line)
      present = std::min(present, timeline(line).last_ply());
    return present;
  }

  // Enemy pawns on the head of `line` that the mover may take en passant.
  PYBOARD_INLINE Bitboard passers(Line line) const {
    const Timeline& boards = timeline(line);
    const Board& now = boards.head().board;
    const Bitboard beside = sideways(now[kPawnStep] & now[mover_]) & now[kPawnStep] & now[!mover_];
    const Snapshot* earlier = beside == 0 ? nullptr : boards.find(boards.last_ply() - 2);
    if (earlier == nullptr) return 0;
    const Board& then = earlier->board;
    const Bitboard empty = ~now.occupied();
    const Bitboard origins = then[kPawnStep] & then[!mover_] & then[kUnmoved] & empty;
    return forward(!mover_, forward(!mover_, origins) & empty) & beside & ~then.occupied();
  }

  // The pieces of a move. A jump is a departure and an arrival, in either order. None checks anything.
  PYBOARD_INLINE void add_step(const Move& move) {
    Timeline& boards = timeline(move.from.line);
    boards.push(boards.head().board.after(move.from.square, move.to.square, move.promotion));
  }
  PYBOARD_INLINE void add_departure(Place from) {
    Timeline& boards = timeline(from.line);
    boards.push(boards.head().board.without(from.square));
  }
  PYBOARD_INLINE Board arrival(const Move& move) const {
    return board_at(move.to).with_arrival(board_at(move.from), move.from.square, move.to.square,
                                          move.promotion);
  }
  void add_arrival(const Move& move) { timeline(move.to.line).push(arrival(move)); }
  void add_branch(const Move& move);
  void remove_head(Line line) { timeline(line).pop(); }
  void remove_branch() {
    timeline(mover_ == kWhite ? highest_ : lowest_).restart(Ply(0));
    mover_ == kWhite ? --highest_ : ++lowest_;
    find_active_lines();
  }

  // Returns whether the move branched, which `undo` needs to be told.
  bool play_unchecked(const Move& move);
  void undo(const Move& move, bool branched);

  void submit_unchecked() {
    mover_ = !mover_;
    ++turns_played_;
  }
  void undo_submit() {
    mover_ = !mover_;
    --turns_played_;
  }
  int turns_played() const { return turns_played_; }

  // Depends on the boards and the mover alone. Only new boards are hashed.
  std::uint64_t key();
  // The same, but slower, for users. They may have stored it, so it never changes.
  std::uint64_t lasting_key();

 private:
  template <class Combine>
  std::uint64_t combined_hashes(Combine with);
  void spread(int margin);
  // A side's timeline is active while that side has made at most one more than the other.
  void find_active_lines() {
    highest_active_ = std::min(highest_, Line(timelines_made(kBlack) + 1));
    lowest_active_ = std::max(lowest_, Line(-timelines_made(kWhite) - (rules_.even ? 2 : 1)));
  }

  Rules rules_;
  std::vector<Timeline> timelines_;  // with empty ones at both ends, which keep their memory
  Timeline* centre_ = nullptr;       // line 0
  Line lowest_, highest_, lowest_active_{0}, highest_active_{0};
  Colour mover_ = kWhite;
  int turns_played_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
