#include "gype/rules/position.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::gype {

constinit const std::array<SideTables, 4> kSideTables = {make_tables(kSouth), make_tables(kWest),
                                                         make_tables(kNorth), make_tables(kEast)};

Side Position::owner(Cell cell) const {
  for (const Side side : {kSouth, kWest, kNorth}) {
    if (dice_[side].has(cell)) return side;
  }
  return kEast;
}

Cells Position::showing(Face face) const {
  Cells cells;
  for (const Cell cell : occupied_) {
    if (faces_[cell] == face) cells |= Cells::of(cell);
  }
  return cells;
}

void Position::put(Cell cell, Side side, Face face) {
  dice_[side] |= Cells::of(cell);
  occupied_ |= Cells::of(cell);
  faces_[cell] = face;
}

int Position::missing(Side side) const {
  const Cells destination = kSideTables[side].destination;
  const int left = racers(side).count();
  return rules_.noblock && (dice_[side] & destination).any()
             ? std::min(left, (destination - occupied_).count())
             : left;
}

bool Position::is_win(Side side, Cells dice, Cells occupied) const {
  const Cells destination = kSideTables[side].destination;
  if (!(dice - destination).any()) return true;
  return rules_.noblock && !(destination - occupied).any() && (dice & destination).any();
}

void Position::find_winner() {
  for (int later = 0; later < rules_.seats && winner_ < 0; ++later) {
    const Seat seat((seat_ + rules_.seats - 1 + later) % rules_.seats);
    if (is_win(rules_.side(seat), dice_[rules_.side(seat)], occupied_)) winner_ = seat;
  }
}

std::uint64_t Position::key(Cells cells) const {
  std::uint64_t key = mix(
      static_cast<unsigned>(seat_ + 4 * rules_.seats + (rules_.chaos ? 32 : 0) + (rules_.noblock ? 64 : 0)));
  for (const Cell cell : occupied_& cells) {
    const int side = ((dice_[kWest] | dice_[kEast]).has(cell) ? 1 : 0) +
                     ((dice_[kNorth] | dice_[kEast]).has(cell) ? 2 : 0);
    key ^= combine(0, static_cast<unsigned>(32 * cell + 8 * side + faces_[cell]));
  }
  return key;
}

std::vector<SpelledMove> Mover::short_moves(bool both_paths) const {
  std::vector<SpelledMove> moves;
  for_each_short_move(
      [&](const Move& move, Cell turning) {
        moves.push_back(
            {move, turning < 0 ? std::vector{move.from, move.to} : std::vector{move.from, turning, move.to}});
      },
      both_paths);
  return moves;
}

Cells Mover::chain_ends() const {
  Cells ends;
  for (Cells fringe = Cells::of(from_); fringe.any();) {
    Cells landings;
    for (const Cell cell : fringe) {
      for (const int direction : Bits{hops(cell)}) landings |= Cells::of(cell + 2 * kSteps[direction]);
    }
    fringe = landings - ends;
    ends |= landings;
  }
  return ends;
}

Cells Mover::destinations() const {
  Cells cells = chain_ends();
  for_each_short_move([&](const Move& move, Cell /*turning*/) { cells |= Cells::of(move.to); });
  return cells;
}

Position start_position(Rules rules, std::optional<std::uint64_t> random_faces) {
  Position position(rules, Seat(0));
  Random random(random_faces.value_or(0));
  for (Seat seat{0}; seat < rules.seats; ++seat) {
    const Side side = rules.side(seat);
    for (const Cell cell : kSideTables[side].home) {
      Face face = random_faces ? kEar : kDefaultOrder[lane(side, cell) - 1];
      while (face == kEar) face = static_cast<Face>(random.below(kFaceCount));
      position.put(cell, side, face);
    }
  }
  return position;
}

}  // namespace pyboard::PYBOARD_PATH::gype
