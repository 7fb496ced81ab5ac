// What the network is told about the multiverse as a whole.
#pragma once

#include <cstring>

#include "base/limits.h"
#include "chess5d/evaluation/placing.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// The overview adds up only the first CrossTallies.
inline constexpr int kSummedCrossTallies = kCrossContacts + 1;

// Files of networks depend on the order and the meaning of these.
enum OverviewTally : std::uint8_t {
  kByRole = 0,
  kByLead = kByRole + kRoles,  // in timelines made, from two behind to two ahead
  kInCheck = kByLead + 5,
  kIsOneTimeline,
  kByTurnsAhead,                       // of the present, for each role
  kSleepers = kByTurnsAhead + kRoles,  // inactive timelines behind the present: the mover's, the opponent's
  kLeadBeyond = kSleepers + 2,         // ahead, behind
  // For the mover and then the opponent: from boards that the mover must play, and then from the opponent's.
  kCross = 28,
  kOverviewTallies = kCross + 4 * kSummedCrossTallies,
};
static_assert(kLeadBeyond + 2 <= kCross);
using OverviewTallies = std::array<std::int16_t, kOverviewTallies>;

class Overview {
 public:
  PYBOARD_INLINE Overview(const Multiverse& multiverse, bool in_check)
      : multiverse_(multiverse),
        mover_(multiverse.mover()),
        present_(multiverse.present_ply()),
        lead_(multiverse.timelines_made(mover_) - multiverse.timelines_made(!mover_)) {
    network::clear(tallies_);
    network::clear(crossings_[0]);
    network::clear(crossings_[1]);
    add(kByLead + 2 + std::clamp(lead_, -2, 2), 1);
    add(kLeadBeyond + (lead_ > 0 ? 0 : 1), std::max(0, std::abs(lead_) - 2));
    add(kInCheck, in_check ? 1 : 0);
    add(kIsOneTimeline, multiverse.line_count() == 1 ? 1 : 0);
  }

  // Call it for each timeline. `below` and `above` are its crossings with those neighbours.
  PYBOARD_INLINE Placing add_timeline(Line line, const Crossings& below, const Crossings& above) {
    const Ply ply = multiverse_.timeline(line).last_ply();
    const int ahead = ply - present_;
    const bool own = multiverse_.is_playable(line);
    const bool active = multiverse_.is_active(line);
    const Role role = !active      ? (own ? kInactiveOwn : kInactiveOpponents)
                      : !own       ? kOpponents
                      : ahead == 0 ? kRequired
                                   : kOptional;
    Placing placing{{}, role, std::clamp(ahead / 2, 0, kFarAhead), std::clamp(own ? lead_ : -lead_, -1, 1)};
    (Quad::load(below.data()) + Quad::load(above.data())).store(placing.crossings.data());
    add(kByRole + static_cast<int>(role), 1);
    add(kByTurnsAhead + static_cast<int>(role), placing.turns_ahead);
    if (ahead < 0) add(kSleepers + ((line >= 0) == (mover_ == kWhite) ? 0 : 1), 1);
    if (line > multiverse_.lowest_line())
      placing.add_neighbour(multiverse_.timeline(line - 1).last_ply() - ply);
    if (line < multiverse_.highest_line())
      placing.add_neighbour(multiverse_.timeline(line + 1).last_ply() - ply);
    if (active && ahead <= 1) add_attacks(crossings_[ahead].data(), placing.crossings);
    return placing;
  }

  PYBOARD_INLINE const OverviewTallies& tallies() {
    if (multiverse_.line_count() == 1) return tallies_;
    for (int side = 0; side < 2; ++side) {
      for (int boards = 0; boards < 2; ++boards) {
        const int movers = colour_of(present_ + boards) == mover_ ? side : 1 - side;
        std::memcpy(&tallies_[kCross + kSummedCrossTallies * (2 * side + boards)],
                    &crossings_[boards][kCrossTallies * movers], kSummedCrossTallies * sizeof(std::int16_t));
      }
    }
    return tallies_;
  }

 private:
  static constexpr int kFarAhead = 4;
  static constexpr std::int16_t kMostCrossings = 1 << 14;
  static_assert(kFarAhead * 2 * kMaxTimelines <= INT16_MAX);

  PYBOARD_INLINE void add(int tally, int amount) {
    tallies_[tally] = static_cast<std::int16_t>(tallies_[tally] + amount);
  }

  PYBOARD_INLINE static void add_attacks(std::int16_t* sums, const Crossings& crossings) {
    std::array<std::int16_t, kCrossingsOfWay> attacks;
    widen<kCrossingsOfWay>(crossings, attacks.data());
    network::fill<kCrossingsOfWay>(sums, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      return network::sum_up_to(kMostCrossings, sums + first, &attacks[first]);
    });
  }

  alignas(32) OverviewTallies tallies_;
  // From the boards that the mover must play, and from the opponent's.
  std::array<std::array<std::int16_t, kCrossingsOfWay>, 2> crossings_;
  const Multiverse& multiverse_;
  Colour mover_;
  Ply present_;
  int lead_;  // the mover's, in timelines made
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
