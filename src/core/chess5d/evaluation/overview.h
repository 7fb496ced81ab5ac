// What the network is told about the multiverse as a whole, and about each timeline's place in it.
#pragma once

#include <cstring>

#include "base/limits.h"
#include "chess5d/evaluation/border.h"
#include "network/layers.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// What the head of a timeline is to the mover.
enum Role : std::uint8_t { kRequired, kOptional, kOpponents, kInactiveOwn, kInactiveOpponents, kRoles };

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

// What a head is told of the rest. The Crossings of its two borders come first, added up.
enum SurroundingTally : std::uint8_t {
  // Its neighbours, by where their heads are: level, one ply ahead, one behind, further ahead, further
  // behind.
  kByGap = 2 * kCrossingsOfWay,
  kHasRole = kByGap + 5,
  kTurnsAhead = kHasRole + kRoles,
  // Whether the head's mover has made more timelines than the other side, or fewer.
  kHasMadeMore,
  kHasMadeFewer,
  kSurroundingTallies = 48,
};
struct alignas(32) Surroundings : std::array<std::int16_t, kSurroundingTallies> {};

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

  // Call it for each timeline, upward. `border_above(line)` gives what `survey_border` would.
  template <class Survey>
  PYBOARD_INLINE Role add_timeline(Line line, Survey border_above, Surroundings& around) {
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
    network::clear(around);
    around[kHasRole + static_cast<int>(role)] = 1;
    around[kTurnsAhead] = static_cast<std::int16_t>(std::clamp(ahead / 2, 0, kFarAhead));
    if (lead_ != 0) around[(lead_ > 0) == own ? kHasMadeMore : kHasMadeFewer] = 1;
    if (line > multiverse_.lowest_line()) add_neighbour(line, line - 1, from_below_, around);
    if (line < multiverse_.highest_line()) {
      const Border& border = border_above(line);
      add_neighbour(line, line + 1, border.of_lower, around);
      from_below_ = border.of_upper;
    }
    if (active && ahead <= 1) add_up<kCrossingsOfWay>(crossings_[ahead].data(), around.data());
    return role;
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

  template <std::size_t kSize>
  PYBOARD_INLINE static void add_up(std::int16_t* sums, const std::int16_t* more) {
    network::fill<kSize>(sums, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      return network::sum_up_to(kMostCrossings, sums + first, more + first);
    });
  }

  PYBOARD_INLINE void add_neighbour(Line line, Line neighbour, const Crossings& crossings,
                                    Surroundings& around) const {
    const int gap = multiverse_.timeline(neighbour).last_ply() - multiverse_.timeline(line).last_ply();
    ++around[kByGap + (gap == 0 ? 0 : 2 * std::min(std::abs(gap), 2) - (gap > 0 ? 1 : 0))];
    add_up<kByGap>(around.data(), crossings.data());
  }

  Crossings from_below_;
  alignas(32) OverviewTallies tallies_;
  // From the boards that the mover must play, and from the opponent's.
  std::array<std::array<std::int16_t, kCrossingsOfWay>, 2> crossings_;
  const Multiverse& multiverse_;
  Colour mover_;
  Ply present_;
  int lead_;  // the mover's, in timelines made
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
