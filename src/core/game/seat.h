#pragma once

#include "base/index.h"

namespace pyboard {

// A place in the order of play, from 0. White is 0.
using Seat = Index<struct SeatKind>;
inline constexpr Seat kNoSeat(-1);
inline constexpr int kMostSeats = 4;

}  // namespace pyboard
