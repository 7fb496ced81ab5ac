// The numbers of Gype's search that only a match can choose.
#pragma once

namespace pyboard::PYBOARD_PATH::gype {

// The network is asked about a move whose gain is this near to the best, and this much further for each ply
// that follows.
inline constexpr int kGainMargin = 120;
inline constexpr int kGainMarginAPly = 50;
// Once a seat needs only this many dice, every move is looked at and dice are rolled independently.
inline constexpr int kSharpFrom = 2;

}  // namespace pyboard::PYBOARD_PATH::gype
