#include "chess5d/evaluation/overview.h"

namespace pyboard::PYBOARD_PATH::chess5d {

Crossings count_crossings(const Multiverse& multiverse, Line source, const Outreaches& from, Line target,
                          const Outreaches& at) {
  const Timeline& home = multiverse.timeline(source);
  const Timeline& away = multiverse.timeline(target);
  const Ply ply = home.last_ply();
  const Board& board = home.head().board;
  const Board& level = away.existing(std::clamp(ply, away.first_ply(), away.last_ply())).board;
  const bool heads_meet = std::abs(away.last_ply() - ply) <= 2;
  Crossings crossings{};
  for (const Colour hunter : {kWhite, kBlack}) {
    const auto count = [&](CrossTally tally, Bitboard squares) {
      crossings[kCrossingsOfSide * hunter + tally] = static_cast<std::int16_t>(count_bits(squares));
    };
    const Outreach& reach = from[hunter];
    const Bitboard royals = level.royals(!hunter);
    const Bitboard halo = royals | neighbours(royals);
    const Bitboard queens = board[hunter] & board[kOneAxis] & board[kTwoAxes];
    const Bitboard hops = (queens | neighbours(queens)) & multiverse.rules().geometry.area;
    count(kSafeQueenCrossChecks, reach.safe_queen_moves & halo);
    count(kQueenCrossChecks, reach.queen_moves & halo);
    count(kSafeMinorCrossChecks, (reach.safe_bishop_moves & (royals | straight_neighbours(royals))) |
                                     (reach.safe_knight_moves & (royals | two_straight_steps(royals))));
    count(kCrossCaptures, heads_meet ? hops & at[!hunter].loose : 0);
    count(kCrossContacts, hops & halo & ~level[hunter]);
  }
  return crossings;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
