// A Table Gype position, and the moves that are not chains.
#pragma once

#include <optional>
#include <vector>

#include "base/random.h"
#include "game/seat.h"
#include "gype/rules/board.h"

namespace pyboard::PYBOARD_PATH::gype {

struct Rules {
  int seats = 2;
  bool chaos = false, noblock = false;

  // Two players sit South and North.
  Side side(Seat seat) const { return static_cast<Side>(seats == 2 ? 2 * seat : seat); }
  Seat seat(Side side) const { return Seat(seats == 2 ? side / 2 : side); }
  Seat later(Seat seat, int turns) const {
    return seat + turns >= seats ? seat + turns - seats : seat + turns;
  }
};

// A roll in place rolls its own cell. Nothing else does.
struct Move {
  Cell from{0}, to{0};
  Cells rolled;
  bool operator==(const Move&) const = default;
};

// A move with its spelling: the first cell, each landing or a Hat's turning cell, and the last cell.
struct SpelledMove {
  Move move;
  std::vector<Cell> path;
  bool chain = false;
};

class Position {
 public:
  Position(Rules rules, Seat seat) : rules_(rules), seat_(seat), mover_(rules.side(seat)) {}

  const Rules& rules() const { return rules_; }
  Seat seat() const { return seat_; }
  Side mover() const { return mover_; }
  // kNoSeat while the race goes on.
  Seat winner() const { return winner_; }

  Cells dice(Side side) const { return dice_[side]; }
  Cells occupied() const { return occupied_; }
  Face face(Cell cell) const { return faces_[cell]; }
  Side owner(Cell cell) const;
  Cells showing(Face face) const;
  // Those that have not arrived.
  Cells racers(Side side) const { return dice_[side] - kSideTables[side].destination; }
  // The fewest dice that must still arrive for a win, while no other seat's die leaves the destination.
  int missing(Side side) const;

  void put(Cell cell, Side side, Face face);
  void set_face(Cell cell, Face face) { faces_[cell] = face; }
  // For a position that was set up: the last mover has the first claim, then the others in order of play.
  void find_winner();

  // Moves a die and passes the turn. The caller sees to the rolled dice.
  PYBOARD_INLINE void shift(Cell from, Cell to) {
    if (wins_by(from, to)) winner_ = seat_;
    slide(from, to);
    set_seat(seat_ + 1 == rules_.seats ? Seat(0) : seat_ + 1);
  }
  PYBOARD_INLINE void undo_shift(Cell from, Cell to) {
    set_seat((seat_ == 0 ? Seat(rules_.seats) : seat_) - 1);
    winner_ = kNoSeat;
    slide(to, from);
  }

  PYBOARD_INLINE bool wins_by(Cell from, Cell to) const {
    if (!kSideTables[mover_].destination.has(to)) return false;
    const Cells change = Cells::of(from) ^ Cells::of(to);
    return is_win(mover_, dice_[mover_] ^ change, occupied_ ^ change);
  }

  // Leaves the rolled dice showing kUnknown.
  void play_unchecked(const Move& move) {
    shift(move.from, move.to);
    for (const Cell cell : move.rolled) faces_[cell] = kUnknown;
  }

  void set_seat(Seat seat) {
    seat_ = seat;
    mover_ = rules_.side(seat);
  }

  // With only the dice on `cells`. Two positions' keys differ as these do, if they are alike elsewhere.
  std::uint64_t key(Cells cells) const;
  std::uint64_t key() const { return key(occupied_); }

 private:
  PYBOARD_INLINE void slide(Cell from, Cell to) {
    const Cells change = Cells::of(from) ^ Cells::of(to);
    dice_[mover_] ^= change;
    occupied_ ^= change;
    faces_[to] = faces_[from];
  }
  bool is_win(Side side, Cells dice, Cells occupied) const;

  std::array<Cells, 4> dice_;
  Cells occupied_;
  std::array<Face, kCellCount> faces_{};  // meaningless on an empty cell
  Rules rules_;
  Seat seat_, winner_ = kNoSeat;
  Side mover_;
};

// One die that is about to move, lifted off the board.
class Mover {
 public:
  Mover(const Position& position, Side side, Cell from)
      : Mover(position.occupied(), side, from,
              kSideTables[side].destination.has(from) ? kEar : position.face(from),
              is_held_back(position, side, from)) {}
  // A die that need not be on the board.
  Mover(Cells occupied, Side side, Cell from, Face face, bool held_back)
      : board_(occupied - Cells::of(from)),
        exits_(kSideTables[side].exits[held_back ? 1 : 0].data()),
        from_(from),
        face_(face),
        directions_(kSideTables[side].directions[face]) {}
  Mover(const Position& position, Cell from) : Mover(position, position.mover(), from) {}

  PYBOARD_INLINE static bool is_held_back(const Position& position, Side side, Cell from) {
    return position.rules().chaos && ((position.dice(side) & kSideTables[side].home) - Cells::of(from)).any();
  }

  void turn_to(Side side, Face face) {
    face_ = face;
    directions_ = kSideTables[side].directions[face];
  }

  Cell from() const { return from_; }
  bool is_hat() const { return face_ == kHat; }

  // Sets of directions.
  unsigned directions() const { return directions_; }
  unsigned neighbours(Cell cell) const { return Occupancy::taken<1>(board_.around(cell)); }
  PYBOARD_INLINE unsigned steps() const {
    return directions_ & exits_[from_].steps & ~Occupancy::taken<1>(board_.around(from_));
  }
  PYBOARD_INLINE unsigned hops(Cell cell) const {
    return directions_ & exits_[cell].hops & Occupancy::hops(board_.around(cell));
  }

  // A set of kHatMoves.
  PYBOARD_INLINE unsigned hat_moves() const {
    const std::uint64_t around = board_.around(from_);
    unsigned taken = 0;
    for (int index = 0; index < length(kHatMoves); ++index)
      taken |= static_cast<unsigned>(around >> (Occupancy::kReach + kHatMoves[index].target) & 1) << index;
    return exits_[from_].hat_moves & ~taken;
  }

  // Calls `visit(hat move, dice on its 2→1 path, dice on its 1→2 path)`, with the dice as `around` has them.
  template <class Visit>
  PYBOARD_INLINE void for_each_hat_target(Visit visit) const {
    const std::uint64_t around = board_.around(from_);
    const auto dice_on = [&](const std::array<int, 2>& path) {
      return around & (bit(Occupancy::kReach + path[0]) | bit(Occupancy::kReach + path[1]));
    };
    for (const int index : Bits{exits_[from_].hat_moves}) {
      const HatMove& hat = kHatMoves[index];
      if (!has_bit(around, Occupancy::kReach + hat.target))
        visit(hat, dice_on(hat.long_leg_first), dice_on(hat.short_leg_first));
    }
  }

  // Calls `visit(move, turning cell)` for each step or distinct Hat move. A turning cell is kNoCell where it
  // says nothing, unless `both_paths` asks for each path whatever it rolls.
  template <class Visit>
  PYBOARD_INLINE void for_each_short_move(Visit visit, bool both_paths = false) const {
    for (const int direction : Bits{steps()}) visit(Move{from_, from_ + kSteps[direction], {}}, kNoCell);
    if (!is_hat()) return;
    for_each_hat_target([&](const HatMove& hat, std::uint64_t long_first, std::uint64_t short_first) {
      const bool both = both_paths || long_first != short_first;
      visit(Move{from_, from_ + hat.target, cells_of(long_first)},
            both ? from_ + hat.long_leg_first[1] : kNoCell);
      if (both) visit(Move{from_, from_ + hat.target, cells_of(short_first)}, from_ + hat.short_leg_first[0]);
    });
  }

  std::vector<SpelledMove> short_moves(bool both_paths) const;
  // Every cell where some chain can end.
  Cells chain_ends() const;
  // Every cell where some step, chain or Hat move can end.
  Cells destinations() const;

 private:
  Cells cells_of(std::uint64_t around) const {
    Cells cells;
    for (const int index : Bits{around}) cells |= Cells::of(from_ + index - Occupancy::kReach);
    return cells;
  }

  Occupancy board_;
  const Exits* exits_;
  Cell from_;
  Face face_;  // a die that has arrived moves like an Ear
  unsigned directions_;
};

// The face that a die on `cell` gets in the move that follows `ply` others.
constexpr Face rolled_face(std::uint64_t seed, int ply, Cell cell) {
  return static_cast<Face>(
      combine(combine(mix(seed), static_cast<unsigned>(ply)), static_cast<unsigned>(dense_index(cell))) %
      kFaceCount);
}

inline constexpr std::array<Face, 8> kDefaultOrder = {kSwords, kTree, kBook, kFlame,
                                                      kFlame,  kBook, kTree, kSwords};
Position start_position(Rules rules, std::optional<std::uint64_t> random_faces);

}  // namespace pyboard::PYBOARD_PATH::gype
