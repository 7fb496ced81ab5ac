// What the network is told about the head of one timeline, beyond where its pieces stand.
#pragma once

#include "chess5d/rules/multiverse.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Counts for one side: what it has, and what it does to the other's royals. Files of networks depend on the
// order and the meaning of these.
enum SideTally : std::uint8_t {
  kQueens,
  // Squares that its pieces reach.
  kKnightMobility,
  kBishopMobility,
  kRookMobility,
  kQueenMobility,
  kSafeQueenMobility,
  // Enemy pieces that it attacks.
  kHangingPawns,
  kHangingMinors,
  kHangingMajors,
  kMinorsAttackedByPawns,
  kMajorsAttackedByLesser,
  kMajorsAttacked,
  kOutnumbered,
  // Its pawns.
  kPawnsPromoting,
  kPawnsNearPromotion,
  kPassedPawns,
  // Squares beside an enemy royal.
  kOpenBeside,
  kAttackedBeside,
  kWeakBeside,
  kWeakAttackedBeside,
  kQueenAttackedBeside,
  kFlights,
  // Squares that it could check from, within the board.
  kSafeQueenChecks,
  kSafeKnightChecks,
  kSafeSliderChecks,
  kUnsafeChecks,
  // Empty squares that see an enemy royal in the past, by the axes within the board that the line has.
  kVacatedSquares,
  kStillSightlines,
  kStraightSightlines,
  kDiagonalSightlines,
  // Such squares that a fitting piece reaches, or stands on.
  kSafeQueenTimeChecks,
  kUnsafeQueenTimeChecks,
  kSafeSliderTimeChecks,
  kUnsafeSliderTimeChecks,
  kKnightTimeChecks,
  kStandingTimeChecks,
  // Where its queens could land in the past.
  kPastLandings,
  kPastPawnCaptures,
  kPastPieceCaptures,
  kPastQueenCaptures,
  kPastContacts,
  kPastContactCaptures,
  kPastChecks,
  // Where its royals could.
  kRoyalRetreats,
  kSideTallies,
};

// The board's mover comes first, then the other side, and then these.
enum BoardTally : std::uint8_t {
  kCheckedOnBoard = 2 * kSideTallies,
  kCheckedThroughTime,
  kMissingFiles,
  kMissingRanks,
  kAge,
  kIsFirstBoard,
  kPieces,
  kEnemyRoyals,
  kBoardTallies,
};
using BoardTallies = std::array<std::int16_t, kBoardTallies>;

// What one side's pieces on a board mean for the timelines beside it.
struct Outreach {
  Bitboard queen_moves, safe_queen_moves, safe_bishop_moves, safe_knight_moves;
  Bitboard loose;  // its pieces that a queen would gladly take
};

using Outreaches = std::array<Outreach, 2>;  // by colour

Outreaches survey_board(const Multiverse& multiverse, Line line, BoardTallies& tallies);

}  // namespace pyboard::PYBOARD_PATH::chess5d
