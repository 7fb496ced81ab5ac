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
    62,  // pawn
    72,  // brawn
    218,  // knight
    239,  // bishop
    197,  // rook
    167,  // unicorn
    111,  // dragon
    501,  // princess
    721,  // queen
    223,  // royal queen
    -69,  // king
    195,  // common king
    0,  // each rank that a pawn has advanced
    66,  // a pawn one step from promotion
    19,  // a knight or bishop in the centre
    2,  // each square that a knight reaches
    4,  // each square that a rook reaches
    6,  // each square that a bishop reaches
    2,  // each square that a queen or princess reaches
    3,  // each empty square beside a royal
    -10,  // the same, while the enemy has a queen
    -20,  // each attacked square beside a royal
    -59,  // a royal off its back rank
    -12,  // each empty square where a royal stood in the past
    -9,  // each square from which a queen would see a royal in the past
    -56,  // each such square that a fitting enemy piece reaches
    13,  // the same, with the enemy to move on that board
    -23,  // a royal in check on its board
    52,  // each pawn's worth that the board's mover can win
    9,  // each pawn's worth that the other side threatens to win
    56,  // a developed queen, while a branch would be active
    -271,  // having made more timelines than the opponent
    -144,  // each timeline beyond that
    17,  // each playable board beyond the first
    20,  // being the mover
};
// clang-format on

}  // namespace pyboard::PYBOARD_PATH::chess5d
