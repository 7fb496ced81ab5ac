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
  PYBOARD_INLINE Sight sight(Line line, Ply ply) const {
    if (!has_line(line)) return {};
    const Snapshot* snapshot =
        multiverse.timeline(line).find(ply == present + 1 && passes(line) ? present : ply);
    if (snapshot == nullptr) return {};
    return {~snapshot->board.occupied(), snapshot->board.royals(!colour_of(ply))};
  }
};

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

// Calls `visit(threat)` until it returns true. It may leave out the threats within one timeline.
template <bool kAcrossOnly, class Visit>
bool any_threat(const Multiverse& multiverse, Ply present, Visit visit) {
  const Colour hunter = !multiverse.mover();
  PassView view{multiverse, 0, present};
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    view.wanted |= timeline.trail(hunter) | timeline.head().board.royals(!hunter);
  }
  const int span = multiverse.line_count() - 1;
  const Lookout lookout = span > 0 ? Lookout(view.wanted, span) : Lookout();
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const bool passes = multiverse.is_playable(line);
    if (passes && !view.passes(line)) continue;
    const Snapshot& head = multiverse.timeline(line).head();
    const Board& board = head.board;
    const Ply ply = multiverse.timeline(line).last_ply() + (passes ? 1 : 0);
    if constexpr (!kAcrossOnly) {
      const bool known_safe = passes && head.safety.evasions == kEverySquare;
      if (!known_safe && any_threat_within(board, line, ply, visit)) return true;
      if (Reach(view, board, board[hunter], line, ply, visit).into_the_past()) return true;
    }
    const Bitboard suspects = lookout.suspects(board, hunter);
    if (suspects != 0 && Reach(view, board, suspects, line, ply, visit).other_timelines()) return true;
  }
  return false;
}

constexpr auto kStopAtFirst = [](const Path& /*threat*/) { return true; };

std::vector<Path> collect(const Multiverse& multiverse, Ply present, bool all) {
  std::vector<Path> threats;
  any_threat<false>(multiverse, present, [&](const Path& threat) {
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

Bitboard royal_trails(const Multiverse& multiverse) {
  Bitboard royals = 0;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line)
    royals |= multiverse.timeline(line).trail(!multiverse.mover());
  return royals;
}

std::optional<Path> threat_across(const Multiverse& multiverse, const Lookout& lookout) {
  const HunterView view{multiverse, lookout.royals()};
  std::optional<Path> found;
  auto keep = [&](const Path& threat) {
    found = threat;
    return true;
  };
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    if (multiverse.is_playable(line)) continue;
    const Timeline& timeline = multiverse.timeline(line);
    const Bitboard suspects = lookout.suspects(timeline.head().board, !multiverse.mover());
    if (suspects != 0 &&
        Reach(view, timeline.head().board, suspects, line, timeline.last_ply(), keep).other_timelines())
      break;
  }
  return found;
}

bool is_in_check_across(const Multiverse& multiverse, Ply present) {
  return any_threat<true>(multiverse, present, kStopAtFirst);
}

std::optional<Path> threat_through(const Multiverse& multiverse, const Lookout& lookout, Line line) {
  const Colour hunter = !multiverse.mover();
  const HunterView view{multiverse, lookout.royals()};
  const Ply ply = multiverse.timeline(line).last_ply();
  std::optional<Path> found;
  auto keep = [&](const Path& threat) {
    found = threat;
    return true;
  };
  for (Line source = multiverse.lowest_line(); source <= multiverse.highest_line(); ++source) {
    const Timeline& timeline = multiverse.timeline(source);
    const Bearing bearing(line - source, ply - timeline.last_ply());
    if (!bearing.is_in_range()) continue;
    const Bitboard suspects = lookout.suspects(timeline.head().board, hunter);
    if (suspects == 0) continue;
    const Reach reach(view, timeline.head().board, suspects, source, timeline.last_ply(), keep);
    if (source == line ? reach.other_timelines() : bearing.follow(reach)) break;
  }
  return found;
}

std::vector<Path> find_threats(const Multiverse& multiverse, bool all) {
  return collect(multiverse, kNoPass, all);
}

std::optional<Path> first_threat(const Multiverse& multiverse) {
  std::optional<Path> found;
  any_threat<false>(multiverse, kNoPass, [&](const Path& threat) {
    found = threat;
    return true;
  });
  return found;
}

bool has_threat(const Multiverse& multiverse) { return any_threat<false>(multiverse, kNoPass, kStopAtFirst); }

std::vector<Path> find_checks(const Multiverse& multiverse) {
  return collect(multiverse, passing_ply(multiverse), true);
}

bool is_in_check(const Multiverse& multiverse) {
  return any_threat<false>(multiverse, passing_ply(multiverse), kStopAtFirst);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
