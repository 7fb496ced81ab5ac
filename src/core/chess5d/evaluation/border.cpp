#include "chess5d/evaluation/border.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

struct Shore {
  const Timeline& timeline;
  const Outreaches& reaches;
  Crossings& crossings;
};

PYBOARD_INLINE void count_crossings(const Shore& home, const Shore& away, Bitboard area) {
  const Ply ply = home.timeline.last_ply();
  if (away.timeline.last_ply() < ply - 2 || away.timeline.first_ply() > ply + 4) return;
  const Board& board = home.timeline.head().board;
  const Board& level =
      away.timeline.existing(std::clamp(ply, away.timeline.first_ply(), away.timeline.last_ply())).board;
  const bool heads_meet = std::abs(away.timeline.last_ply() - ply) <= 2;
  for (const Colour hunter : {kWhite, kBlack}) {
    std::uint64_t tallies = 0;
    const auto count = [&](CrossTally tally, Bitboard squares) {
      tallies |= static_cast<std::uint64_t>(count_bits(squares)) << 8 * tally;
    };
    const Outreach& reach = home.reaches[hunter];
    const Bitboard guarded = home.reaches[!hunter].guarded;
    const Bitboard royals = level.royals(!hunter);
    const Bitboard halo = royals | neighbours(royals);
    const Bitboard beside = royals | straight_neighbours(royals);
    const Bitboard leaps = royals | two_straight_steps(royals);
    const Bitboard queens = board[hunter] & majors_of(board);
    const Bitboard hops = (queens | neighbours(queens)) & area;
    const Bitboard checkers =
        (queens & halo) | (board[hunter] & ((board[kOneAxis] & royals) | (board[kTwoAxes] & beside) |
                                            (board[kKnightLeap] & leaps)));
    count(kSafeQueenCrossChecks, reach.safe_queen_moves & halo);
    count(kQueenCrossChecks, reach.queen_moves & halo);
    count(kSafeMinorCrossChecks, (reach.safe_bishop_moves & beside) | (reach.safe_knight_moves & leaps));
    count(kCrossCaptures, heads_meet ? hops & away.reaches[!hunter].loose : 0);
    count(kCrossContacts, hops & halo & ~level[hunter]);
    count(kCrossCheckers, checkers);
    count(kSafeCrossCheckers, checkers & ~guarded);
    count(kUnguardedCrossChecks, halo & area & ~guarded & ~board[hunter]);
    home.crossings[hunter == colour_of(ply) ? 0 : 1] = tallies;
    away.crossings[hunter == away.timeline.head().mover ? 2 : 3] = tallies;
  }
}

}  // namespace

void survey_border(const Multiverse& multiverse, Line line, const Outreaches& lower, const Outreaches& upper,
                   Border& border) {
  border = {};
  const Shore below{multiverse.timeline(line), lower, border.of_lower};
  const Shore above{multiverse.timeline(line + 1), upper, border.of_upper};
  count_crossings(below, above, multiverse.rules().geometry.area);
  count_crossings(above, below, multiverse.rules().geometry.area);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
