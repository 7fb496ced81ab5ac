// The evaluation's terms and their weights, in hundredths of a pawn. tools/tune.py rewrites the numbers.
#pragma once

#include <array>
#include <cstdint>

namespace pyboard::PYBOARD_PATH::chess5d {

// The first twelve count pieces, in the order of Piece.
enum Term : std::uint8_t {
  kPawnAdvance = 12,
  kPawnNearPromotion,
  kCentreMinor,
  kKnightMobility,
  kRookMobility,
  kBishopMobility,
  kQueenMobility,
  kOpenBesideRoyal,
  kOpenBesideRoyalWithQueens,
  kAttackedBesideRoyal,
  kRoyalOffBackRank,
  kVacatedRoyalSquares,
  kSightlines,
  kSightlineInReach,
  kSightlineInReachOnMove,
  kChecked,
  kLoosePieceToTake,
  kLoosePieceToSave,
  kQueenOutWithTimelineToSpend,
  kSpentTimeline,
  kFurtherSpentTimelines,
  kBoardsToPlay,
  kTempo,
  kTermCount,
};

// clang-format off
inline constexpr std::array<int, kTermCount> kWeights = {
    100,  // pawn
    130,  // brawn
    400,  // knight
    450,  // bishop
    400,  // rook
    300,  // unicorn
    200,  // dragon
    900,  // princess
    1300,  // queen
    400,  // royal queen
    -100,  // king
    350,  // common king
    4,  // each rank that a pawn has advanced
    60,  // a pawn one step from promotion
    15,  // a knight or bishop in the centre
    4,  // each square that a knight reaches
    2,  // each square that a rook reaches
    3,  // each square that a bishop reaches
    1,  // each square that a queen or princess reaches
    -10,  // each empty square beside a royal
    -10,  // the same, while the enemy has a queen
    -10,  // each attacked square beside a royal
    -30,  // a royal off its back rank
    -20,  // each empty square where a royal stood in the past
    -2,  // each square from which a queen would see a royal in the past
    -25,  // each such square that a fitting enemy piece reaches
    -25,  // the same, with the enemy to move on that board
    -40,  // a royal in check on its board
    60,  // each pawn's worth that the board's mover can win
    10,  // each pawn's worth that the other side threatens to win
    20,  // a developed queen, while a branch would be active
    -400,  // having made more timelines than the opponent
    -300,  // each timeline beyond that
    0,  // each playable board beyond the first
    15,  // being the mover
};
// clang-format on

}  // namespace pyboard::PYBOARD_PATH::chess5d
