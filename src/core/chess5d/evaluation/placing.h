// What the network is told about one timeline's place in the multiverse.
#pragma once

#include "chess5d/evaluation/border.h"
#include "network/layers.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// What the head of a timeline is to the mover.
enum Role : std::uint8_t { kRequired, kOptional, kOpponents, kInactiveOwn, kInactiveOpponents, kRoles };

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

// All that decides a head's Surroundings. It is far cheaper to hash than they are to write out.
struct Placing {
  // `gap` is how many plies the neighbour's head is ahead.
  PYBOARD_INLINE void add_neighbour(int gap) {
    gaps += 1 << 2 * (gap == 0 ? 0 : 2 * std::min(std::abs(gap), 2) - (gap > 0 ? 1 : 0));
  }

  PYBOARD_INLINE std::uint64_t key(std::uint64_t timeline) const {
    const int rest = role | turns_ahead << 4 | (lead + 1) << 8 | gaps << 12;
    const std::uint64_t outward = mix(mix(timeline + crossings[0]) + crossings[1]);
    const std::uint64_t inward =
        mix(mix(kGoldenGamma * static_cast<std::uint64_t>(rest) + crossings[2]) + crossings[3]);
    return outward + inward;
  }

  PYBOARD_INLINE Surroundings surroundings() const {
    Surroundings around;
    network::clear(around);
    widen<kByGap>(crossings, around.data());
    for (int tally = kByGap; tally < kHasRole; ++tally)
      around[tally] = static_cast<std::int16_t>(gaps >> 2 * (tally - kByGap) & 3);
    around[kHasRole + static_cast<int>(role)] = 1;
    around[kTurnsAhead] = static_cast<std::int16_t>(turns_ahead);
    if (lead != 0) around[lead > 0 ? kHasMadeMore : kHasMadeFewer] = 1;
    return around;
  }

  Crossings crossings;  // those of its two borders, added up
  Role role;
  int turns_ahead;
  int lead;      // the sign of its mover's, in timelines made
  int gaps = 0;  // two bits for each tally from kByGap on
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
