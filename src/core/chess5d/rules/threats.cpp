#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// The opponent's boards after a pass on every active board in the present.
struct PassView {
  static constexpr bool kCapturesOnly = true;
  const Multiverse& multiverse;
  Bitboard wanted;
  Ply present;  // a ply of the mover's, or one that no board has for no pass

  PYBOARD_INLINE bool passes(Line line) const {
    return multiverse.timeline(line).last_ply() == present && multiverse.is_active(line);
  }
  bool has_line(Line line) const { return multiverse.has_line(line); }
  PYBOARD_INLINE Bitboard royals_on(Line line) const {
    const Snapshot& head = multiverse.timeline(line).head();
    return head.trails[!multiverse.mover()] | head.board.royals(multiverse.mover());
  }
  PYBOARD_INLINE Sight sight(Line line, Ply ply) const {
    const Ply seen = ply == present + 1 && passes(line) ? present : ply;
    return hunters_sight(multiverse.timeline(line).at(seen).board, colour_of(ply));
  }
};

PYBOARD_INLINE int distance_between(Square a, Square b) {
  return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

// Whether a slider that goes one square on each board gets from `from` to a royal on `to`, `steps` boards on.
template <class SightAt>
PYBOARD_INLINE bool slides_onto(Square from, Square to, int steps, SightAt sight_at) {
  if (!has_bit(sight_at(steps).prey, to)) return false;
  const int stride = (to - from) / steps;
  for (int step = 1; step < steps; ++step) {
    if (!has_bit(sight_at(step).open, from + step * stride)) return false;
  }
  return true;
}

constexpr auto kStopAtFirst = [](const Path& /*threat*/) { return true; };

struct KeepFirst {
  std::optional<Path>& found;
  bool operator()(const Path& threat) const {
    found = threat;
    return true;
  }
};

// Nearly always no suspect takes a royal, and a suspect slider is lined up with one or two squares of royals.
// To try just those is far less work than to cast its rays.
PYBOARD_INLINE Bitboard aimed_sliders(const Board& board, Bitboard suspects, Bitboard wanted) {
  return suspects & ~wanted & (board[kTwoAxes] | board[kThreeAxes] | board[kFourAxes]);
}

// Calls `strikes(from, to, steps, trait)` for each square of royals that a slider is lined up with. The trait
// is what it needs to go there within one turn.
template <class Strikes>
PYBOARD_INLINE bool any_aim(Bitboard sliders, Bitboard wanted, Strikes strikes) {
  for (const Square from : Squares{sliders}) {
    for (const Square to : Squares{(rook_lines(from) | bishop_lines(from)) & wanted}) {
      if (strikes(from, to, distance_between(from, to),
                  has_bit(rook_lines(from), to) ? kTwoAxes : kThreeAxes))
        return true;
    }
  }
  return false;
}

// Whether a slider is among the pieces, or one of them could leap onto some board's royal on a timeline
// nearby.
template <class View>
PYBOARD_INLINE bool is_near_royals(const View& view, const Board& board, Bitboard pieces, Line line) {
  const auto royals_at = [&](int lines) PYBOARD_INLINE_LAMBDA {
    return (view.has_line(line - lines) ? view.royals_on(line - lines) : 0) |
           (view.has_line(line + lines) ? view.royals_on(line + lines) : 0);
  };
  const Bitboard beside = royals_at(1);
  const Bitboard beyond = royals_at(2);
  const Bitboard harmless = (board[kPawnStep] | board[kKingStep]) & ~(beside | neighbours(beside));
  const Bitboard knights =
      board[kKnightLeap] & ~(beside | two_straight_steps(beside) | beyond | straight_neighbours(beyond));
  return (pieces & ~harmless & ~knights) != 0;
}

// Whether one of the suspects takes a royal on another timeline.
template <class View>
PYBOARD_INLINE bool strikes_across(const View& view, const Board& board, Bitboard suspects, Line line,
                                   Ply ply) {
  const Bitboard sliders = aimed_sliders(board, suspects, view.wanted);
  const auto strikes = [&](Square from, Square to, int steps, int trait) {
    for (const int side : {-1, 1}) {
      if (!view.has_line(line + side * steps) || !has_bit(view.royals_on(line + side * steps), to)) continue;
      const auto goes = [&](int turn_step) {
        return slides_onto(from, to, steps, [&](int step) {
          return view.sight(line + side * step, ply + 2 * step * turn_step);
        });
      };
      if (has_bit(board[trait], from) && goes(0)) return true;
      if (has_bit(board[trait + 1], from) && (goes(-1) || goes(1))) return true;
    }
    return false;
  };
  if (any_aim(sliders, view.wanted, strikes)) return true;
  const Bitboard others = suspects & ~sliders;
  return others != 0 && is_near_royals(view, board, others, line) &&
         Reach(view, board, others, line, ply, kStopAtFirst).other_timelines();
}

// Whether one of them does so along a bearing.
PYBOARD_INLINE bool strikes_along(const HunterView& view, const Board& board, Bitboard suspects, Line line,
                                  Ply ply, Bearing bearing) {
  const Bitboard sliders = aimed_sliders(board, suspects, view.wanted);
  const int side = bearing.line_step();
  const int turn_step = bearing.turn_step();
  const auto strikes = [&](Square from, Square to, int steps, int trait) {
    return view.has_line(line + side * steps) && has_bit(board[trait + std::abs(turn_step)], from) &&
           slides_onto(from, to, steps,
                       [&](int step) { return view.sight(line + side * step, ply + 2 * step * turn_step); });
  };
  return (bearing.is_lined_up() && any_aim(sliders, view.wanted, strikes)) ||
         (suspects != sliders &&
          bearing.follow(Reach(view, board, suspects & ~sliders, line, ply, kStopAtFirst)));
}

// Whether the colour that moves on the head can take a royal within this timeline.
PYBOARD_INLINE bool is_exposed(const Timeline& timeline) {
  const Snapshot& head = timeline.head();
  if ((head.known & Snapshot::kExposed) == 0) {
    head.is_exposed =
        head.board.royal_is_attacked(!head.mover) || find_time_attackers(timeline, head.mover) != 0;
    head.known |= Snapshot::kExposed;
  }
  return head.is_exposed;
}

PYBOARD_INLINE PassView view_after_pass(const Multiverse& multiverse, Ply present) {
  PassView view{multiverse, 0, present};
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line)
    view.wanted |= view.royals_on(line);
  return view;
}

bool has_threat_within(const Multiverse& multiverse, Ply present) {
  const PassView view{multiverse, 0, present};
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    if (multiverse.is_playable(line) ? view.passes(line) && is_checked(timeline) : is_exposed(timeline))
      return true;
  }
  return false;
}

template <class Visit>
bool any_threat_within(const Board& board, Line line, Ply ply, Visit& visit) {
  const Colour hunter = colour_of(ply);
  for (const Square royal : Squares{board.royals(!hunter)}) {
    for (const Square from : Squares{board.attackers(royal, board.occupied()) & board[hunter]}) {
      if (visit(Path{line, ply, 0, 0, 1, from, royal, kRoyal})) return true;
    }
  }
  return false;
}

// Calls `visit(threat)` until it returns true.
template <class Visit>
void for_each_threat(const Multiverse& multiverse, Ply present, Visit visit) {
  const Colour hunter = !multiverse.mover();
  const PassView view = view_after_pass(multiverse, present);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const bool passes = multiverse.is_playable(line);
    if (passes && !view.passes(line)) continue;
    const Board& board = multiverse.timeline(line).head().board;
    const Ply ply = multiverse.timeline(line).last_ply() + (passes ? 1 : 0);
    const Reach reach(view, board, board[hunter], line, ply, visit);
    if (any_threat_within(board, line, ply, visit) || reach.into_the_past() || reach.other_timelines())
      return;
  }
}

std::vector<Path> collect(const Multiverse& multiverse, Ply present, bool all) {
  std::vector<Path> threats;
  for_each_threat(multiverse, present, [&](const Path& threat) {
    threats.push_back(threat);
    return !all;
  });
  return threats;
}

constexpr Ply kNoPass(-4);

Ply passing_ply(const Multiverse& multiverse) {
  const Ply present = multiverse.present_ply();
  return colour_of(present) == multiverse.mover() ? present : kNoPass;
}

}  // namespace

Bitboard find_time_attackers(const Timeline& timeline, Colour hunter) {
  const Board& board = timeline.head().board;
  const Ply ply = timeline.last_ply() + (timeline.head().mover ^ hunter);
  const auto sight_at = [&](int turns) { return hunters_sight(timeline.at(ply - 2 * turns).board, hunter); };
  const Bitboard trail = timeline.trail(hunter);
  const Bitboard leapers = board[hunter] & (board[kKingStep] | board[kKnightLeap] | board[kBrawnCapture]);
  Bitboard attackers = 0;
  for (const Square royal : Squares{trail}) {
    const Bitboard aligned =
        (rook_lines(royal) & board[kTwoAxes]) | (bishop_lines(royal) & board[kThreeAxes]);
    for (const Square from : Squares{aligned & board[hunter]})
      attackers |= slides_onto(from, royal, distance_between(from, royal), sight_at) ? bit(from) : 0;
    attackers |= leapers & kTables.within[2][royal];
  }
  // So far a leaper has only been near enough.
  if ((attackers & leapers) != 0) {
    const Bitboard last = sight_at(1).prey;
    attackers = (attackers & ~leapers) | (board[kKingStep] & (last | neighbours(last))) |
                (board[kKnightLeap] & (two_straight_steps(last) | straight_neighbours(sight_at(2).prey))) |
                (board[kBrawnCapture] & forward(!hunter, last));
  }
  Bitboard still = board[hunter] & board[kOneAxis] & trail;
  for (int turns = 1; still != 0; ++turns) {
    attackers |= still & sight_at(turns).prey;
    still &= sight_at(turns).open;
  }
  return attackers & board[hunter];
}

std::optional<Path> threat_across(const Multiverse& multiverse, const Lookout& lookout) {
  const HunterView view{multiverse, lookout.royals()};
  std::optional<Path> found;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    if (multiverse.is_playable(line)) continue;
    const Board& board = multiverse.timeline(line).head().board;
    const Ply ply = multiverse.timeline(line).last_ply();
    const Bitboard suspects = lookout.suspects(board, !multiverse.mover());
    if (suspects == 0 || !strikes_across(view, board, suspects, line, ply)) continue;
    const KeepFirst keep{found};
    Reach(view, board, suspects, line, ply, keep).other_timelines();
    break;
  }
  return found;
}

bool is_in_check_across(const Multiverse& multiverse, Ply present) {
  if (multiverse.line_count() == 1) return false;
  const PassView view = view_after_pass(multiverse, present);
  const Lookout lookout(view.wanted, multiverse.line_count() - 1);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const bool passes = multiverse.is_playable(line);
    if (passes && !view.passes(line)) continue;
    const Board& board = multiverse.timeline(line).head().board;
    const Bitboard suspects = lookout.suspects(board, !multiverse.mover());
    if (suspects != 0 &&
        strikes_across(view, board, suspects, line, multiverse.timeline(line).last_ply() + (passes ? 1 : 0)))
      return true;
  }
  return false;
}

std::optional<Path> threat_through(const Multiverse& multiverse, const Lookout& lookout, Line line) {
  const Colour hunter = !multiverse.mover();
  const HunterView view{multiverse, lookout.royals()};
  const Ply ply = multiverse.timeline(line).last_ply();
  std::optional<Path> found;
  for (Line source = multiverse.lowest_line(); source <= multiverse.highest_line(); ++source) {
    const Timeline& timeline = multiverse.timeline(source);
    const Bearing bearing(line - source, ply - timeline.last_ply());
    if (!bearing.is_in_range()) continue;
    const Board& board = timeline.head().board;
    const Bitboard suspects = lookout.suspects(board, hunter);
    if (suspects == 0) continue;
    if (source == line ? !strikes_across(view, board, suspects, source, ply)
                       : !strikes_along(view, board, suspects, source, timeline.last_ply(), bearing))
      continue;
    const KeepFirst keep{found};
    const Reach reach(view, board, suspects, source, timeline.last_ply(), keep);
    if (source == line ? reach.other_timelines() : bearing.follow(reach)) break;
  }
  return found;
}

std::vector<Path> find_threats(const Multiverse& multiverse, bool all) {
  return collect(multiverse, kNoPass, all);
}

std::optional<Path> first_threat(const Multiverse& multiverse) {
  std::optional<Path> found;
  for_each_threat(multiverse, kNoPass, KeepFirst{found});
  return found;
}

bool has_threat(const Multiverse& multiverse) {
  return has_threat_within(multiverse, kNoPass) || is_in_check_across(multiverse, kNoPass);
}

std::vector<Path> find_checks(const Multiverse& multiverse) {
  return collect(multiverse, passing_ply(multiverse), true);
}

bool is_in_check(const Multiverse& multiverse) {
  const Ply present = passing_ply(multiverse);
  return has_threat_within(multiverse, present) || is_in_check_across(multiverse, present);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
