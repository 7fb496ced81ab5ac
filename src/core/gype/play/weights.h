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
    -24,  // each turn that the dice would need alone, to any destination cell
    -44,  // the same, each to a cell of its own
    -139,  // a die on the home row
    -95,  // one row out
    -69,  // two rows out
    -33,  // three rows out
    -16,  // four rows out
    10,  // five rows out
    19,  // six rows out
    49,  // seven rows out
    61,  // eight rows out
    112,  // a die that has arrived
    2,  // a Flame that has not arrived
    -26,  // a Book
    -28,  // Swords
    -13,  // a Tree
    -46,  // an Ear
    -18,  // a Hat
    -12,  // a die in one of the two outer lanes
    6,  // a die in one of the four middle lanes
    40,  // a die that can hop forward
    100,  // one that can then hop forward again
    35,  // each row that the rearmost die has come
    8,  // each die beside one of ours
    102,  // being the mover
};
// clang-format on

}  // namespace pyboard::PYBOARD_PATH::gype
