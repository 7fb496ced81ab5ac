#include "gype/play/forecast.h"

#include <climits>
#include <cmath>
#include <numeric>

#include "gype/play/racing.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

using search::kCertain;

// The lead that gives these chances. The longer the race and the more seats, the less a turn is worth.
int lead_in_turns(const Position& position, std::int32_t share) {
  // Fitted to what a lost turn costs in self-play.
  constexpr double kLeadOfUnitOdds = 23, kShortestRace = 2;
  const Rules& rules = position.rules();
  int shortest = INT_MAX;
  for (Seat seat{0}; seat < rules.seats; ++seat)
    shortest = std::min(shortest, lone_turns(position, rules.side(seat)));
  const double odds = static_cast<double>(share) / (kCertain - share) * (rules.seats - 1);
  return static_cast<int>(std::lround(kLeadOfUnitOdds * (rules.seats - 1) *
                                      std::sqrt(kShortestRace + shortest) * std::log(odds)));
}

// They add up to 1000, and none is 1000 without a proof.
std::vector<int> thousandths(const search::Shares& shares, int seats) {
  std::vector<int> chances(static_cast<std::size_t>(seats));
  for (int seat = 0; seat < seats; ++seat) {
    const auto rounded = static_cast<int>((std::int64_t{1000} * shares[seat] + kCertain / 2) / kCertain);
    chances[seat] = shares[seat] == 0 ? 0 : std::max(1, rounded);
  }
  const int surplus = std::accumulate(chances.begin(), chances.end(), -1000);
  *std::ranges::max_element(chances) -= surplus;
  return chances;
}

}  // namespace

void forecast(const Position& position, const search::Shares& shares, int depth, SearchLine& line) {
  // Whether another seat will spoil the game is not ours to know.
  constexpr int kMostWhileBlocked = 500;
  const Rules& rules = position.rules();
  const std::int32_t own = shares[position.seat()];
  const int proved = kWinningScore + 1 - depth;
  line.score = own == kCertain ? proved : own == 0 ? -proved : lead_in_turns(position, own);
  line.mate = line.score == kWinningScore ? 1 : 0;
  line.chances = thousandths(shares, rules.seats);
  for (Seat seat{0}; seat < rules.seats; ++seat) {
    line.race_chances.push_back(
        static_cast<int>((std::int64_t{1'000'000} * shares[seat] + kCertain / 2) / kCertain));
    if (shares[seat] < kCertain && is_blocked(position, rules.side(seat)))
      line.chances[seat] = std::min(line.chances[seat], kMostWhileBlocked);
  }
  const int won = std::accumulate(line.chances.begin(), line.chances.end(), 0);
  line.wdl = Wdl{line.chances[position.seat()], 1000 - won, won - line.chances[position.seat()]};
}

}  // namespace pyboard::PYBOARD_PATH::gype
