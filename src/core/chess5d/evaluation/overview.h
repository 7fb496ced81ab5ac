// What the network is told about the multiverse as a whole: the balance of timelines, and attacks across
// them.
#pragma once

#include <cstring>

#include "base/limits.h"
#include "chess5d/evaluation/board_survey.h"
#include "network/layers.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// What the head of a timeline is to the mover.
enum Role : std::uint8_t { kRequired, kOptional, kOpponents, kInactiveOwn, kInactiveOpponents, kRoles };

// What one side could do from a board in the present to the timelines beside it.
enum CrossTally : std::uint8_t {
  kSafeQueenCrossChecks,
  kQueenCrossChecks,
  kSafeMinorCrossChecks,
  kCrossCaptures,
  kCrossContacts,
  kCrossTallies,
};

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
  kOverviewTallies = kCross + 4 * kCrossTallies,
};
static_assert(kLeadBeyond + 2 <= kCross);
using OverviewTallies = std::array<std::int16_t, kOverviewTallies>;

// The CrossTallies of each colour, from one head to a timeline beside it. Its size suits a vector register.
inline constexpr int kCrossingsOfSide = 8;
using Crossings = std::array<std::int16_t, std::size_t{2} * kCrossingsOfSide>;
Crossings count_crossings(const Multiverse& multiverse, Line source, const Outreaches& from, Line target,
                          const Outreaches& at);

class Overview {
 public:
  PYBOARD_INLINE Overview(const Multiverse& multiverse, bool in_check)
      : multiverse_(multiverse), mover_(multiverse.mover()), present_(multiverse.present_ply()) {
    network::clear(tallies_);
    network::clear(crossings_[0]);
    network::clear(crossings_[1]);
    const int lead = multiverse.timelines_made(mover_) - multiverse.timelines_made(!mover_);
    add(kByLead + 2 + std::clamp(lead, -2, 2), 1);
    add(kLeadBeyond + (lead > 0 ? 0 : 1), std::max(0, std::abs(lead) - 2));
    add(kInCheck, in_check ? 1 : 0);
    add(kIsOneTimeline, multiverse.line_count() == 1 ? 1 : 0);
  }

  // Call it for each timeline, upward. `crossings(source, target)` gives what `count_crossings` would.
  template <class Count>
  PYBOARD_INLINE Role add_timeline(Line line, Count crossings) {
    const int ahead = multiverse_.timeline(line).last_ply() - present_;
    const bool own = multiverse_.is_playable(line);
    const bool active = multiverse_.is_active(line);
    const Role role = !active      ? (own ? kInactiveOwn : kInactiveOpponents)
                      : !own       ? kOpponents
                      : ahead == 0 ? kRequired
                                   : kOptional;
    add(kByRole + static_cast<int>(role), 1);
    add(kByTurnsAhead + static_cast<int>(role), std::clamp(ahead / 2, 0, kFarAhead));
    if (ahead < 0) add(kSleepers + ((line >= 0) == (mover_ == kWhite) ? 0 : 1), 1);
    const bool in_present = active && ahead <= 1;
    if (line > multiverse_.lowest_line()) {
      if (in_present) add_attacks(line, line - 1, crossings);
      if (below_is_in_present_) add_attacks(line - 1, line, crossings);
    }
    below_is_in_present_ = in_present;
    return role;
  }

  PYBOARD_INLINE const OverviewTallies& tallies() {
    if (multiverse_.line_count() == 1) return tallies_;
    for (int side = 0; side < 2; ++side) {
      for (int boards = 0; boards < 2; ++boards) {
        std::memcpy(&tallies_[kCross + kCrossTallies * (2 * side + boards)],
                    &crossings_[boards][kCrossingsOfSide * (mover_ ^ side)],
                    kCrossTallies * sizeof(std::int16_t));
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

  template <class Count>
  PYBOARD_INLINE void add_attacks(Line source, Line target, Count& crossings) {
    const Ply ply = multiverse_.timeline(source).last_ply();
    const Timeline& away = multiverse_.timeline(target);
    if (away.last_ply() < ply - 2 || away.first_ply() > ply + 4) return;
    const Crossings& more = crossings(source, target);
    Crossings& sums = crossings_[ply == present_ ? 0 : 1];
    network::fill<std::tuple_size_v<Crossings>>(sums.data(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      return network::sum_up_to(kMostCrossings, &sums[first], &more[first]);
    });
  }

  const Multiverse& multiverse_;
  Colour mover_;
  Ply present_;
  alignas(32) OverviewTallies tallies_;
  std::array<Crossings, 2> crossings_;  // from the boards that the mover must play, and from the opponent's
  bool below_is_in_present_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
