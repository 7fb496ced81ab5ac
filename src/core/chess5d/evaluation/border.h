// What the network is told about two timelines that lie side by side: the attacks from each on the other.
#pragma once

#include "chess5d/evaluation/board_survey.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// What one side could do from the head of a timeline to one beside it. Files of networks depend on the order
// and the meaning of these.
enum CrossTally : std::uint8_t {
  kSafeQueenCrossChecks,
  kQueenCrossChecks,
  kSafeMinorCrossChecks,
  kCrossCaptures,
  kCrossContacts,
  // Its pieces that stand where they would check, and those of them that nothing attacks.
  kCrossCheckers,
  kSafeCrossCheckers,
  kUnguardedCrossChecks,
  kCrossTallies,
};

// As one of the two heads sees it: the attacks from it, and then those on its timeline. Each has the
// CrossTallies of that head's mover, and then those of the other side.
inline constexpr std::size_t kCrossingsOfWay = std::size_t{2} * kCrossTallies;

// There is a byte for each tally and so a word for each side, which lets two of them be added word by word.
using Crossings = std::array<std::uint64_t, 4>;
static_assert(kCrossTallies == sizeof(std::uint64_t));

// Writes the tallies of its first kSize / 8 words.
template <std::size_t kSize>
PYBOARD_INLINE void widen(const Crossings& crossings, std::int16_t* tallies) {
  static_assert(std::endian::native == std::endian::little);
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Crossings)>>(crossings);
  for (std::size_t index = 0; index < kSize; ++index) tallies[index] = bytes[index];
}

struct alignas(64) Border {
  Crossings of_lower, of_upper;
};

// Beyond the outermost timelines.
inline constexpr Border kNoBorder{};

// Between `line` and the one above it.
void survey_border(const Multiverse& multiverse, Line line, const Outreaches& lower, const Outreaches& upper,
                   Border& border);

}  // namespace pyboard::PYBOARD_PATH::chess5d
