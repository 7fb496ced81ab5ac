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

// More counts for one side, of what it would gain by a branch.
enum BranchTally : std::uint8_t {
  // Where its pieces other than queens could land in the past.
  kKnightPastCaptures,
  kMinorPastQueenCaptures,
  kSliderPastCaptures,
  kMinorPastChecks,
  kKnightPastLandings,
  kSliderPastLandings,
  // How many turns back they get.
  kQueenReach,
  kMinorReach,
  // What it has lost in the last turns.
  kLostPieces,
  kLostQueens,
  kBranchTallies,
};

// The SideTallies of the board's mover come first, then those of the other side, and then these.
enum BoardTally : std::uint8_t {
  kCheckedOnBoard = 2 * kSideTallies,
  kCheckedThroughTime,
  kMissingFiles,
  kMissingRanks,
  kAge,
  kIsFirstBoard,
  kPieces,
  kEnemyRoyals,
  // The pieces that check the board's mover, within the timeline.
  kCheckers,
  kQueenCheckers,
  kAttackedCheckers,
  kHangingCheckers,
  kSafeTimeCheckers,
  kBlocks,
  // Then come the BranchTallies of the mover, and those of the other side.
  kBranches,
  // Zeros fill the rest, since a layer takes sixteen inputs at a time.
  kPadding = kBranches + 2 * kBranchTallies,
  kBoardTallies = 128,
};
using BoardTallies = std::array<std::int16_t, kBoardTallies>;

// One side's part of a board's tallies.
class SideSheet {
 public:
  SideSheet(BoardTallies& tallies, bool is_movers)
      : side_(&tallies[is_movers ? 0 : kSideTallies]),
        branches_(&tallies[kBranches + (is_movers ? 0 : kBranchTallies)]) {}
  PYBOARD_INLINE void set(SideTally tally, int amount) { side_[tally] = static_cast<std::int16_t>(amount); }
  PYBOARD_INLINE void set(BranchTally tally, int amount) {
    branches_[tally] = static_cast<std::int16_t>(amount);
  }
  PYBOARD_INLINE void count(SideTally tally, Bitboard squares) { set(tally, count_bits(squares)); }

 private:
  std::int16_t *side_, *branches_;
};

// A princess and a royal queen count as queens.
PYBOARD_INLINE Bitboard majors_of(const Board& board) { return board[kOneAxis] & board[kTwoAxes]; }

// What one side's pieces on a board mean for the timelines beside it.
struct Outreach {
  Bitboard queen_moves, safe_queen_moves, safe_bishop_moves, safe_knight_moves;
  Bitboard loose;    // its pieces that a queen would gladly take
  Bitboard guarded;  // the squares that it attacks, but not with a royal alone
};

using Outreaches = std::array<Outreach, 2>;  // by colour

// Squares that have a row of the network for what is so of them.
struct Marks {
  Bitboard attacked = 0, undefended = 0;    // pieces
  std::array<Bitboard, 2> sightlines = {};  // by hunter: empty squares that see a royal in the past
};

struct BoardSurvey {
  BoardTallies tallies;
  Marks marks;
};

Outreaches survey_board(const Multiverse& multiverse, Line line, BoardSurvey& survey);

}  // namespace pyboard::PYBOARD_PATH::chess5d
