// The boards of a 5D game. Boards never change: a move adds them and an undo removes them.
#pragma once

#include <algorithm>
#include <cassert>
#include <climits>
#include <optional>
#include <span>
#include <vector>

#include "base/small_vector.h"
#include "chess/moves.h"
#include "chess5d/rules/move.h"

namespace pyboard::PYBOARD_PATH::chess5d {

using namespace chess;
using Move = Move5d;
// The moves of a turn, in an order in which they can be played.
using Turn = SmallVector<Move, 6>;

constexpr Ply ply_of(int turn, Colour colour) { return Ply(2 * turn + colour); }
constexpr Colour colour_of(Ply ply) { return static_cast<Colour>(ply & 1); }

constexpr Place place_at(Line line, Ply ply, Square square) {
  return {line, static_cast<std::int16_t>(ply / 2), square};
}

struct Rules {
  Geometry geometry;
  bool even = false;
  std::vector<Piece> promotions = {Piece::kQueen};  // with just kNone, a pawn stays a pawn
  bool promotes_to_royal = false;
};

// A board in its timeline, with what follows from the two.
struct Snapshot {
  Board board;
  Safety safety;           // for the colour that moves on this board
  Bitboard trail = 0;      // where the other colour's royals stand here and on earlier boards of this colour
  std::uint64_t hash = 0;  // of the timeline up to here; 0 until someone asks
  std::optional<bool> checked;  // within its timeline: the search's memory
};

class Timeline {
 public:
  Ply first_ply() const { return first_ply_; }
  Ply last_ply() const { return first_ply_ + size_ - 1; }
  const Snapshot& head() const { return snapshots_[size_ - 1]; }
  Snapshot& head() { return snapshots_[size_ - 1]; }

  const Snapshot* find(Ply ply) const {
    const auto index = static_cast<unsigned>(ply - first_ply_);
    return index < static_cast<unsigned>(size_) ? &snapshots_[index] : nullptr;
  }

  // Where the royals that `hunter` could take have stood on this timeline.
  Bitboard trail(Colour hunter) const {
    const Snapshot* snapshot = find(last_ply() - (colour_of(last_ply()) ^ hunter));
    return snapshot != nullptr ? snapshot->trail : 0;
  }

  void restart(Ply first_ply) {
    first_ply_ = first_ply;
    size_ = 0;
  }

  // Invalidates references to this timeline's snapshots.
  PYBOARD_INLINE void push(const Board& board) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    const Colour colour = colour_of(first_ply_ + size_);
    Snapshot& snapshot = snapshots_[size_];
    snapshot.board = board;
    snapshot.safety = safety_of(snapshot.board, colour);
    snapshot.trail = snapshot.board.royals(!colour) | (size_ >= 2 ? snapshots_[size_ - 2].trail : 0);
    snapshot.hash = 0;
    snapshot.checked.reset();
    ++size_;
  }

  void pop() { --size_; }
  std::uint64_t hash();

 private:
  void grow();

  std::vector<Snapshot> snapshots_;  // never shrinks, so a search allocates nothing once it is under way
  Ply first_ply_{0};
  int size_ = 0, capacity_ = 0;
};

class Multiverse {
 public:
  // `timelines` run upward from `lowest_line`.
  Multiverse(Rules rules, std::vector<Timeline> timelines, Line lowest_line);

  const Rules& rules() const { return rules_; }
  Colour mover() const { return mover_; }

  Line lowest_line() const { return lowest_; }
  Line highest_line() const { return highest_; }
  int line_count() const { return highest_ - lowest_ + 1; }
  bool has_line(Line line) const { return line >= lowest_ && line <= highest_; }
  const Timeline& timeline(Line line) const { return timelines_[line + origin_]; }
  Timeline& timeline(Line line) { return timelines_[line + origin_]; }

  const Snapshot* find(Line line, Ply ply) const {
    return has_line(line) ? timeline(line).find(ply) : nullptr;
  }
  // Requires that the mover has a board at `place`.
  const Board& board_at(Place place) const {
    assert(find(place.line, ply_of(place.turn, mover_)) != nullptr);
    return timeline(place.line).find(ply_of(place.turn, mover_))->board;
  }
  bool is_playable(Line line) const { return colour_of(timeline(line).last_ply()) == mover_; }
  bool is_head(Place place) const { return timeline(place.line).last_ply() == ply_of(place.turn, mover_); }

  int timelines_made(Colour colour) const {
    return colour == kWhite ? highest_ : -lowest_ - (rules_.even ? 1 : 0);
  }
  // Which of its maker's timelines this is; 0 for the centre.
  int ordinal(Line line) const { return line >= 0 ? line : -line - (rules_.even ? 1 : 0); }
  bool is_active(Line line) const { return ordinal(line) <= timelines_made(line >= 0 ? kBlack : kWhite) + 1; }
  Line next_line() const { return mover_ == kWhite ? highest_ + 1 : lowest_ - 1; }
  Ply present_ply() const;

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
  void remove_branch() { mover_ == kWhite ? --highest_ : ++lowest_; }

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

 private:
  void widen();

  Rules rules_;
  std::vector<Timeline> timelines_;  // with spare ones at both ends, which keep their memory
  int origin_;                       // the index of line 0
  Line lowest_, highest_;
  Colour mover_ = kWhite;
  int turns_played_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
