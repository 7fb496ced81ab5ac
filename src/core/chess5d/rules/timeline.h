// The boards of one timeline, each with what follows from it and from those before it.
#pragma once

#include <memory>
#include <new>

#include "chess/board_checks.h"
#include "chess/moves.h"
#include "chess5d/rules/move.h"

namespace pyboard::PYBOARD_PATH::chess5d {

using namespace chess;

constexpr Ply ply_of(int turn, Colour colour) { return Ply(2 * turn + colour); }
constexpr Colour colour_of(Ply ply) { return static_cast<Colour>(ply & 1); }

// A board never changes, and many positions of a search share it. So each fact that costs more than a few
// operations is worked out once, when it is first asked for.
struct alignas(32) Snapshot {
  enum Fact : std::uint8_t { kAttacked = 1, kTimeAttackers = 2, kExposed = 4, kRoyalLines = 8 };

  // The squares that the colour which does not move here attacks within the board.
  PYBOARD_INLINE Bitboard attacked() const {
    if ((known & kAttacked) == 0) find_attacked();
    return attacked_squares;
  }
  // Of the same colour's royals.
  PYBOARD_INLINE const RoyalLines& royal_lines() const {
    if ((known & kRoyalLines) == 0) find_royal_lines();
    return lines_of_royals;
  }
  void find_attacked() const;
  void find_royal_lines() const;

  Board board;
  Safety safety;  // for the colour that moves on this board
  // By hunter: where the other colour's royals stand on the hunter's boards, up to this one.
  std::array<Bitboard, 2> trails{};
  std::uint64_t hash = 0;  // of the timeline up to here; 0 until someone asks
  mutable Bitboard attacked_squares = 0, time_attackers = 0;
  mutable RoyalLines lines_of_royals = {};
  mutable bool is_exposed = false;
  mutable std::uint8_t known = 0;  // a set of Facts
  Colour mover = kWhite;
};

inline constexpr Snapshot kMissingSnapshot{.board = Board::missing(), .safety = {}};

class Timeline {
 public:
  Timeline() = default;
  Timeline(const Timeline& other);
  Timeline(Timeline&&) noexcept = default;
  Timeline& operator=(Timeline&&) noexcept = default;

  Ply first_ply() const { return last_ply_ + 1 - size_; }
  Ply last_ply() const { return last_ply_; }
  const Snapshot& head() const { return end_[-1]; }

  PYBOARD_INLINE const Snapshot* find(Ply ply) const {
    const auto age = static_cast<unsigned>(last_ply_ - ply);
    return age < static_cast<unsigned>(size_) ? end_ - 1 - age : nullptr;
  }
  // Requires that there is such a board.
  PYBOARD_INLINE const Snapshot& existing(Ply ply) const { return end_[ply - last_ply_ - 1]; }
  // Gives kMissingSnapshot for none, so that the caller need not branch.
  PYBOARD_INLINE const Snapshot& at(Ply ply) const {
    const auto age = static_cast<unsigned>(last_ply_ - ply);
    return *(age < static_cast<unsigned>(size_) ? end_ - 1 - age : &kMissingSnapshot);
  }

  // Where the royals that `hunter` could take have stood on this timeline.
  Bitboard trail(Colour hunter) const { return head().trails[hunter]; }

  void restart(Ply first_ply) {
    last_ply_ = first_ply - 1;
    end_ = snapshots_.get();
    size_ = 0;
  }

  // Invalidates references to this timeline's snapshots.
  PYBOARD_INLINE void push(const Board& board) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    const Colour colour = colour_of(++last_ply_);
    Snapshot& snapshot = *end_++;
    snapshot.board = board;
    snapshot.safety = safety_of(snapshot.board, colour);
    const Snapshot& before = size_++ > 0 ? end_[-2] : kMissingSnapshot;
    snapshot.trails[colour] = before.trails[colour] | snapshot.board.royals(!colour);
    snapshot.trails[!colour] = before.trails[!colour];
    snapshot.hash = 0;
    snapshot.known = 0;
    snapshot.mover = colour;
  }

  void pop() {
    --last_ply_;
    --end_;
    --size_;
  }

  PYBOARD_INLINE std::uint64_t hash() { return head().hash != 0 ? head().hash : hash_new_boards(); }

 private:
  struct Release {
    void operator()(Snapshot* memory) const {
      ::operator delete(memory, std::align_val_t{alignof(Snapshot)});
    }
  };

  void grow();
  std::uint64_t hash_new_boards();

  // It never shrinks, so a search allocates nothing once it is under way.
  std::unique_ptr<Snapshot, Release> snapshots_;
  Snapshot* end_ = nullptr;
  Ply last_ply_{0};
  int size_ = 0, capacity_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
