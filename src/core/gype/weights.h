// The evaluation's terms and their weights, in hundredths of a turn. tools/tune.py rewrites the numbers.
#pragma once

#include <array>
#include <cstdint>

namespace pyboard::PYBOARD_PATH::gype {

enum Term : std::uint8_t {
  kRace,                 // counted in turns
  kRaceToGoal,           // likewise
  kRow,                  // ten of these, from the home row to the destination
  kShowing = kRow + 10,  // one for each face
  kSideLane = kShowing + 6,
  kCentreLane,
  kForwardHop,
  kSecondHop,
  kRearmost,
  kNeighbour,
  kOnMove,
  kTermCount,
};

// clang-format off
inline constexpr std::array<int, kTermCount> kWeights = {
    -30,  // each turn that the dice would need alone, to any destination cell
    -70,  // the same, each to a cell of its own
    0,  // a die on the home row
    0,  // one row out
    0,  // two rows out
    0,  // three rows out
    0,  // four rows out
    0,  // five rows out
    0,  // six rows out
    0,  // seven rows out
    0,  // eight rows out
    0,  // a die that has arrived
    0,  // a Flame that has not arrived
    0,  // a Book
    0,  // Swords
    0,  // a Tree
    0,  // an Ear
    0,  // a Hat
    0,  // a die in one of the two outer lanes
    0,  // a die in one of the four middle lanes
    20,  // a die that can hop forward
    30,  // one that can then hop forward again
    10,  // each row that the rearmost die has come
    0,  // each die beside one of ours
    50,  // being the mover
};
// clang-format on

}  // namespace pyboard::PYBOARD_PATH::gype
