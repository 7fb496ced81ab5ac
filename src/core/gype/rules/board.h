// The fixed facts of Table Gype's board: cells, sides, faces and where each may go.
#pragma once

#include <array>
#include <string_view>

#include "base/bitboard128.h"
#include "base/index.h"

namespace pyboard::PYBOARD_PATH::gype {

// Cell 12 * rank + file. The two spare cells of each rank keep a jump or a knight's move from wrapping.
using Cell = Index<struct CellKind>;
using Cells = Bitboard128<Cell>;
inline constexpr Cell kNoCell(-1);
inline constexpr int kStride = 12;
inline constexpr int kCellCount = 10 * kStride;

constexpr Cell cell_at(int file, int rank) { return Cell(rank * kStride + file); }
constexpr int file_of(Cell cell) { return cell % kStride; }
constexpr int rank_of(Cell cell) { return cell / kStride; }
constexpr Cell midway(Cell from, Cell to) { return Cell((from + to) / 2); }
// From 0 to 99, as actions and observations number them.
constexpr int dense_index(Cell cell) { return rank_of(cell) * 10 + file_of(cell); }

// A side of the table. Which Seat it has in the order of play depends on how many play.
enum Side : std::uint8_t { kSouth, kWest, kNorth, kEast };
inline constexpr std::string_view kSideLetters = "swne";

enum Face : std::uint8_t { kFlame, kBook, kSwords, kTree, kEar, kHat, kUnknown };
inline constexpr int kFaceCount = 6;
inline constexpr std::string_view kFaceLetters = "FBSTEH?";

// A set of directions has one bit for each of these, in this order. So direction 7 - d is the opposite of d.
inline constexpr std::array<int, 8> kSteps = {-13, -12, -11, -1, 1, 11, 12, 13};
inline constexpr unsigned kStraightDirections = 0b01011010;
inline constexpr unsigned kDiagonalDirections = 0b10100101;

// A Hat's two paths to one cell, as steps from its own: each crosses two cells.
struct HatMove {
  int target;
  std::array<int, 2> long_leg_first;   // 2→1, turning on the second
  std::array<int, 2> short_leg_first;  // 1→2, turning on the first
};

inline constexpr auto kHatMoves = [] {
  std::array<HatMove, 8> moves{};
  std::size_t next = 0;
  for (const int along : {-kStride, -1, 1, kStride}) {
    for (const int sign : {-1, 1}) {
      const int aside = sign * (along == 1 || along == -1 ? kStride : 1);
      moves[next++] = {2 * along + aside, {along, 2 * along}, {aside, aside + along}};
    }
  }
  return moves;
}();

// How many rows a cell is from a side's home row.
constexpr int progress(Side side, Cell cell) {
  const int row = side == kSouth || side == kNorth ? rank_of(cell) : file_of(cell);
  return side == kSouth || side == kWest ? row : 9 - row;
}
// A cell's place along its row.
constexpr int lane(Side side, Cell cell) {
  return side == kSouth || side == kNorth ? file_of(cell) : rank_of(cell);
}

constexpr bool is_cell(Cell cell) {
  return cell >= 0 && cell < kCellCount && file_of(cell) < 10 &&
         (file_of(cell) % 9 != 0 || rank_of(cell) % 9 != 0);
}
constexpr bool may_stand(Side side, Cell cell) { return is_cell(cell) && lane(side, cell) % 9 != 0; }

// `held_back` is the Rule of Chaos at work.
constexpr bool may_land(Side side, Cell from, Cell to, bool held_back) {
  return may_stand(side, to) && (progress(side, to) > 0 || progress(side, from) == 0) &&
         !(held_back && progress(side, to) >= 5);
}

// The directions in which a die on one cell may land, on an empty board.
struct Exits {
  std::uint8_t steps = 0, hops = 0, hat_moves = 0;
};

struct SideTables {
  Cells home, destination;
  std::array<std::uint8_t, kFaceCount + 1> directions{};  // by face
  std::uint8_t forward = 0;
  std::array<std::array<Exits, kCellCount>, 2> exits{};  // by whether the die is held back
};

constexpr SideTables make_tables(Side side) {
  SideTables tables;
  constexpr Cell kMiddle = cell_at(4, 4);
  unsigned along = 0;
  for (int direction = 0; direction < 8; ++direction) {
    const int gain = progress(side, kMiddle + kSteps[direction]) - progress(side, kMiddle);
    if (gain > 0) tables.forward |= static_cast<std::uint8_t>(1U << direction);
    if (lane(side, kMiddle + kSteps[direction]) == lane(side, kMiddle)) along |= 1U << direction;
  }
  tables.directions = {0xff, kStraightDirections, kDiagonalDirections,
                       static_cast<std::uint8_t>(along | tables.forward)};
  for (Cell cell{0}; cell < kCellCount; ++cell) {
    if (!may_stand(side, cell)) continue;
    if (progress(side, cell) == 0) tables.home |= Cells::of(cell);
    if (progress(side, cell) == 9) tables.destination |= Cells::of(cell);
    for (const bool held_back : {false, true}) {
      Exits& exits = tables.exits[held_back ? 1 : 0][cell];
      for (int index = 0; index < 8; ++index) {
        const auto flag = static_cast<std::uint8_t>(1U << index);
        if (may_land(side, cell, cell + kSteps[index], held_back)) exits.steps |= flag;
        if (may_land(side, cell, cell + 2 * kSteps[index], held_back)) exits.hops |= flag;
        if (may_land(side, cell, cell + kHatMoves[index].target, held_back)) exits.hat_moves |= flag;
      }
    }
  }
  return tables;
}

extern const std::array<SideTables, 4> kSideTables;

// The dice as any one cell sees them.
class Occupancy {
 public:
  explicit Occupancy(Cells cells) : words_{0, cells.low, cells.high, 0} {}

  // Bit kReach + s tells whether the cell s steps away is taken.
  static constexpr int kReach = 26;
  std::uint64_t around(Cell cell) const {
    const auto first = static_cast<unsigned>(cell + 64 - kReach);
    return words_[first / 64] >> (first % 64) | words_[first / 64 + 1] << 1 << (63 - first % 64);
  }

  // Adds the cells of a word such as `around` gives.
  void add_around(Cell cell, std::uint64_t window) {
    const auto first = static_cast<unsigned>(cell + 64 - kReach);
    words_[first / 64] |= window << (first % 64);
    words_[first / 64 + 1] |= window >> 1 >> (63 - first % 64);
  }
  Cells cells() const { return {words_[1], words_[2]}; }

  // The directions in which the cell kDistance steps away is taken.
  template <int kDistance>
  static unsigned taken(std::uint64_t around) {
    constexpr std::uint64_t kMask = [] {
      std::uint64_t mask = 0;
      for (const int step : kSteps) mask |= bit(kReach + kDistance * step);
      return mask;
    }();
    return static_cast<unsigned>(gather_bits<kMask>(around));
  }

  static unsigned hops(std::uint64_t around) { return taken<1>(around) & ~taken<2>(around); }

 private:
  std::array<std::uint64_t, 4> words_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
