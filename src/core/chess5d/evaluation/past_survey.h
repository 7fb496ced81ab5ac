// The tallies of where one side's pieces could land in their own timeline's past.
#pragma once

#include "chess5d/evaluation/board_survey.h"
#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// The board on which a side moves next. Where it is not on the move, that is one ply after the head.
PYBOARD_INLINE Ply next_ply_of(const Timeline& timeline, Colour us) {
  return timeline.last_ply() + (colour_of(timeline.last_ply()) ^ us);
}

class PastSurvey {
 public:
  PYBOARD_INLINE PastSurvey(const Timeline& timeline, Bitboard area, Colour us, SideSheet sheet)
      : timeline_(timeline), board_(timeline.head().board), area_(area), us_(us), sheet_(sheet) {}

  PYBOARD_INLINE void survey_queens() {
    const Bitboard queens = board_[us_] & majors_of(board_);
    Rays rays(queens, queens, queens & board_[kThreeAxes]);
    int landings = 0, pawns = 0, pieces = 0, majors = 0, contacts = 0, contact_captures = 0, checks = 0;
    int reach = 0;
    for (int turns = 1; turns <= kJumpTurns && rays.any(); ++turns) {
      const Snapshot* earlier = ago(turns);
      if (earlier == nullptr) break;
      const Board& past = earlier->board;
      rays.advance();
      const Bitboard landing = rays.squares() & area_ & ~past[us_];
      const Bitboard captures = landing & past[!us_];
      const RoyalLines& lines = earlier->royal_lines();
      landings += count_bits(landing);
      pawns += count_bits(captures & past[kPawnStep]);
      pieces += count_bits(captures & ~past[kPawnStep]);
      majors += count_bits(captures & majors_of(past));
      contacts += count_bits(landing & lines.beside);
      contact_captures += count_bits(captures & lines.beside);
      checks += several_bits(past.royals(!us_)) ? count_checks(past, us_, landing)
                                                : count_bits(landing & (lines.straight | lines.diagonal));
      reach = landing != 0 ? turns : reach;
      rays = rays & (area_ & ~past.occupied());
    }
    sheet_.set(kPastLandings, landings);
    sheet_.set(kPastPawnCaptures, pawns);
    sheet_.set(kPastPieceCaptures, pieces);
    sheet_.set(kPastQueenCaptures, majors);
    sheet_.set(kPastContacts, contacts);
    sheet_.set(kPastContactCaptures, contact_captures);
    sheet_.set(kPastChecks, checks);
    sheet_.set(kQueenReach, reach);
  }

  PYBOARD_INLINE void survey_minors() {
    const Bitboard minors = board_[us_] & ~majors_of(board_);
    const Bitboard knights = minors & board_[kKnightLeap];
    Rays rays(minors & board_[kOneAxis], minors & board_[kTwoAxes], 0);
    int leaps = 0, slides = 0, leap_captures = 0, slide_captures = 0, majors = 0, checks = 0, reach = 0;
    for (int turns = 1; turns <= kMinorTurns; ++turns) {
      const Snapshot* earlier = ago(turns);
      if (earlier == nullptr) break;
      const Board& past = earlier->board;
      rays.advance();
      const Bitboard open = area_ & ~past[us_];
      const Bitboard sliding = rays.squares() & open;
      const Bitboard leaping = turns == 1   ? two_straight_steps(knights) & open
                               : turns == 2 ? straight_neighbours(knights) & open
                                            : 0;
      const Bitboard pieces = past[!us_] & ~past[kPawnStep];
      const RoyalLines& lines = earlier->royal_lines();
      leaps += count_bits(leaping);
      slides += count_bits(sliding);
      leap_captures += count_bits(leaping & pieces);
      slide_captures += count_bits(sliding & pieces);
      majors += count_bits((leaping | sliding) & pieces & majors_of(past));
      checks += count_bits((leaping & lines.leaps) | (sliding & lines.diagonal));
      reach = (leaping | sliding) != 0 ? turns : reach;
      rays = rays & (area_ & ~past.occupied());
    }
    sheet_.set(kKnightPastLandings, leaps);
    sheet_.set(kSliderPastLandings, slides);
    sheet_.set(kKnightPastCaptures, leap_captures);
    sheet_.set(kSliderPastCaptures, slide_captures);
    sheet_.set(kMinorPastQueenCaptures, majors);
    sheet_.set(kMinorPastChecks, checks);
    sheet_.set(kMinorReach, reach);
  }

  PYBOARD_INLINE void survey_royals() {
    const Snapshot* earlier = ago(1);
    const Bitboard retreats = neighbours(board_.royals(us_)) & area_;
    sheet_.count(kRoyalRetreats, earlier != nullptr ? retreats & ~earlier->board[us_] : 0);
  }

  // A branch would bring these back.
  PYBOARD_INLINE void survey_losses() {
    const Board& past =
        timeline_.existing(std::max(next_ply_of(timeline_, us_) - 2 * kMinorTurns, timeline_.first_ply()))
            .board;
    const auto lost = [&](Bitboard then, Bitboard now) {
      return std::max(0, count_bits(past[us_] & then) - count_bits(board_[us_] & now));
    };
    sheet_.set(kLostPieces, lost(~past[kPawnStep], ~board_[kPawnStep]));
    sheet_.set(kLostQueens, lost(majors_of(past), majors_of(board_)));
  }

 private:
  // How many of its own boards a side looks back.
  static constexpr int kJumpTurns = 6, kMinorTurns = 4;

  PYBOARD_INLINE const Snapshot* ago(int turns) const {
    return timeline_.find(next_ply_of(timeline_, us_) - 2 * turns);
  }

  // A square counts once for each royal that it sees.
  PYBOARD_NOINLINE static int count_checks(const Board& board, Colour us, Bitboard landing) {
    int checks = 0;
    for (const Square royal : Squares{board.royals(!us)})
      checks += count_bits(landing &
                           (rook_attacks(royal, board.occupied()) | bishop_attacks(royal, board.occupied())));
    return checks;
  }

  const Timeline& timeline_;
  const Board& board_;
  Bitboard area_;
  Colour us_;
  SideSheet sheet_;
};

PYBOARD_INLINE void survey_the_past(const Timeline& timeline, Bitboard area, Colour us, SideSheet sheet) {
  PastSurvey past(timeline, area, us, sheet);
  past.survey_queens();
  past.survey_minors();
  past.survey_royals();
  past.survey_losses();
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
