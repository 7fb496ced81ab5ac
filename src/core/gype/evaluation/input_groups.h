// The rows of the Gype network's embedding, in groups. A position picks rows for each seat: one of each of
// the first groups for each die that has not arrived, and one of each other group.
#pragma once

#include <array>
#include <cstdint>

namespace pyboard {

// A die sees the board as South does, mirrored if it is in the right half. A pattern has a bit for each of
// eight cells. A seat's `turn` is its place among the 2 + 3 + 4 that the seatings have, counted from the
// mover.
enum GypeInput : std::uint8_t {
  kDieTurn,         // face, turn, row
  kDieAhead,        // face, pattern around the cell three rows ahead
  kDieFarAhead,     // face, pattern two away from that cell
  kDieOwnTwoAway,   // face, pattern of its own seat's dice
  kDieOwnKnights,   // face, pattern of its own seat's dice a knight's move away
  kDiePlace,        // face (plus 7 with more than two seats), row, lane, lanes to its goal
  kDieGain,         // face, row, what its best chain or Hat move gains
  kDieNeighbours,   // face, pattern
  kDieCompanions,   // face, pattern of the neighbours that are its own seat's
  kDieHops,         // face, pattern of the hops that a Flame would have
  kDieTwoAway,      // face, pattern
  kDieKnightAway,   // face, pattern
  kSeatTurn,        // turn, whether the opposite side plays, whether Chaos holds it back
  kSeatArrivals,    // pattern of its dice on the destination
  kSeatFinish,      // noblock, its dice on the destination, other dice there
  kSeatBestGain,    // turn, the best of its dice's gains
  kSeatSecondGain,  // turn, the second best
  kSeatRear,        // the rows of its last die and of the one before
  kSeatHome,        // chaos, its dice at home
  kSeatEntry,       // turn, the dice that a win still needs, the most faces with which one die can arrive
  kGypeInputs,
};

// How many values each of a group's parts takes. The last part changes fastest from row to row.
inline constexpr std::array<std::array<int, 4>, kGypeInputs> kGypeInputShapes = {{
    {7, 9, 9, 1},   {7, 256, 1, 1}, {7, 256, 1, 1}, {7, 256, 1, 1}, {7, 256, 1, 1},
    {14, 9, 4, 7},  {7, 9, 16, 1},  {7, 256, 1, 1}, {7, 256, 1, 1}, {7, 256, 1, 1},
    {7, 256, 1, 1}, {7, 256, 1, 1}, {9, 2, 2, 1},   {256, 1, 1, 1}, {2, 8, 9, 1},
    {9, 32, 1, 1},  {9, 32, 1, 1},  {9, 10, 1, 1},  {2, 9, 1, 1},   {9, 3, 7, 1},
}};

}  // namespace pyboard
