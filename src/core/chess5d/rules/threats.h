// Threats: the ways in which the opponent could take a royal of the mover if the turn ended now.
#pragma once

#include <optional>

#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// What a hunter sees of a board that is its own colour's.
PYBOARD_INLINE Sight hunters_sight(const Board& board, Colour hunter) {
  return {~board.occupied(), board.royals(!hunter)};
}

// The opponent's boards as they are.
struct HunterView {
  static constexpr bool kCapturesOnly = true;
  const Multiverse& multiverse;
  Bitboard wanted;

  bool has_line(Line line) const { return multiverse.has_line(line); }
  PYBOARD_INLINE Bitboard royals_on(Line line) const {
    return multiverse.timeline(line).trail(!multiverse.mover());
  }
  PYBOARD_INLINE Sight sight(Line line, Ply ply) const {
    return hunters_sight(multiverse.timeline(line).at(ply).board, colour_of(ply));
  }
};

// Seen from above, a threat across timelines is a short straight line on one board. So a piece that is lined
// up with no square where a royal ever stands is harmless, and most are.
class Lookout {
 public:
  Lookout() = default;

  // `span` is the most timelines that a ray could cross.
  PYBOARD_INLINE Lookout(Bitboard royals, int span)
      : royals_(royals),
        beside_(neighbours(royals)),
        knight_range_(two_straight_steps(royals) | (span > 1 ? straight_neighbours(royals) : 0)) {
    if (span == 1) {
      straight_ = straight_neighbours(royals);
      diagonal_ = diagonal_neighbours(royals);
      return;
    }
    const auto& within = kTables.within[std::min(span, 7)];
    for (const Square royal : Squares{royals}) {
      straight_ |= rook_lines(royal) & within[royal];
      diagonal_ |= bishop_lines(royal) & within[royal];
    }
  }

  Bitboard royals() const { return royals_; }

  PYBOARD_INLINE Bitboard suspects(const Board& board, Colour hunter) const {
    return board[hunter] &
           (royals_ | (straight_ & (board[kTwoAxes] | board[kThreeAxes])) |
            (diagonal_ & (board[kThreeAxes] | board[kFourAxes])) | (knight_range_ & board[kKnightLeap]) |
            (beside_ & (board[kKingStep] | board[kBrawnCapture])));
  }

 private:
  Bitboard royals_ = 0, beside_ = 0, knight_range_ = 0, straight_ = 0, diagonal_ = 0;
};

// The pieces of `hunter` on the head of a timeline that see a royal in its past, from the hunter's next
// board.
Bitboard find_time_attackers(const Timeline& timeline, Colour hunter);

// The same for the colour that does not move on the head.
PYBOARD_INLINE Bitboard time_attackers(const Timeline& timeline) {
  const Snapshot& head = timeline.head();
  if ((head.known & Snapshot::kTimeAttackers) == 0) {
    head.time_attackers = find_time_attackers(timeline, !head.mover);
    head.known |= Snapshot::kTimeAttackers;
  }
  return head.time_attackers;
}

// Whether a pass on the head would leave a royal to be taken within this timeline.
PYBOARD_INLINE bool is_checked(const Timeline& timeline) {
  return timeline.head().safety.evasions != kEverySquare || time_attackers(timeline) != 0;
}

// Where the mover's royals stand on any of the opponent's boards.
PYBOARD_INLINE Bitboard royal_trails(const Multiverse& multiverse) {
  Bitboard royals = 0;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line)
    royals |= multiverse.timeline(line).trail(!multiverse.mover());
  return royals;
}

// Any threat that crosses timelines.
std::optional<Path> threat_across(const Multiverse& multiverse, const Lookout& lookout);

// A threat across timelines that starts on, crosses or ends on the head of `line`. It may be another one.
std::optional<Path> threat_through(const Multiverse& multiverse, const Lookout& lookout, Line line);

// Every threat, or just the first. One within a board has no line or turn step.
std::vector<Path> find_threats(const Multiverse& multiverse, bool all);
std::optional<Path> first_threat(const Multiverse& multiverse);
bool has_threat(const Multiverse& multiverse);

// The threats that there would be after a pass on every active board in the present.
std::vector<Path> find_checks(const Multiverse& multiverse);
bool is_in_check(const Multiverse& multiverse);
// By a threat that crosses timelines. `present` must be the mover's.
bool is_in_check_across(const Multiverse& multiverse, Ply present);

// What a threat needs of one square of one board.
struct Need {
  Ply ply{0};
  Square square{0};
  unsigned traits = 0;  // none for an empty square

  bool is_met(const Board& board, Ply board_ply) const {
    const unsigned found = board.traits_at(square);
    return board_ply == ply && (traits == 0 ? found == 0 : (found & traits) == traits);
  }
  bool operator==(const Need&) const = default;
};

// Calls `visit(line, need)` for each board of a threat across boards.
template <class Visit>
void for_each_need(const Path& threat, Visit visit) {
  const Colour hunter = colour_of(threat.ply);
  const int square_step = threat.steps == 1 ? 0 : (threat.to - threat.from) / threat.steps;
  visit(threat.line, Need{threat.ply, threat.from, 1U << hunter | 1U << threat.trait});
  for (int step = 1; step < threat.steps; ++step) {
    visit(threat.line_at(step), Need{threat.ply_at(step), threat.from + step * square_step, 0});
  }
  visit(threat.line_at(threat.steps),
        Need{threat.ply_at(threat.steps), threat.to, 1U << !hunter | 1U << kRoyal});
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
