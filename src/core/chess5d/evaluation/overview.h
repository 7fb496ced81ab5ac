// What the network is told about the multiverse as a whole: the balance of timelines, and attacks across
// them.
#pragma once

#include "chess5d/evaluation/board_survey.h"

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

class Overview {
 public:
  Overview(const Multiverse& multiverse, bool in_check)
      : multiverse_(multiverse), mover_(multiverse.mover()), present_(multiverse.present_ply()) {
    const int lead = multiverse.timelines_made(mover_) - multiverse.timelines_made(!mover_);
    add(kByLead + 2 + std::clamp(lead, -2, 2), 1);
    add(kLeadBeyond + (lead > 0 ? 0 : 1), std::max(0, std::abs(lead) - 2));
    add(kInCheck, in_check ? 1 : 0);
    add(kIsOneTimeline, multiverse.line_count() == 1 ? 1 : 0);
  }

  // Call it for each timeline, upward.
  PYBOARD_INLINE Role add_timeline(Line line, const std::array<Outreach, 2>& outreach) {
    constexpr int kFarAhead = 4;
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
      if (in_present) add_attacks(line, outreach, line - 1, below_);
      if (below_is_in_present_) add_attacks(line - 1, below_, line, outreach);
    }
    below_ = outreach;
    below_is_in_present_ = in_present;
    return role;
  }

  OverviewTallies tallies() const {
    OverviewTallies tallies;
    for (std::size_t index = 0; index < tallies.size(); ++index)
      tallies[index] = static_cast<std::int16_t>(std::min(sums_[index], int{INT16_MAX}));
    return tallies;
  }

 private:
  PYBOARD_INLINE void add(int tally, int amount) { sums_[tally] += amount; }

  PYBOARD_INLINE void add_attacks(Line source, const std::array<Outreach, 2>& from, Line target,
                                  const std::array<Outreach, 2>& at) {
    const Timeline& home = multiverse_.timeline(source);
    const Timeline& away = multiverse_.timeline(target);
    const Ply ply = home.last_ply();
    if (away.last_ply() < ply - 2 || away.first_ply() > ply + 4) return;
    const Board& level = away.find(std::clamp(ply, away.first_ply(), away.last_ply()))->board;
    const bool heads_meet = std::abs(away.last_ply() - ply) <= 2;
    for (const Colour hunter : {kWhite, kBlack}) {
      const int first = kCross + kCrossTallies * ((hunter == mover_ ? 0 : 2) + (ply == present_ ? 0 : 1));
      const Outreach& reach = from[hunter];
      const Board& board = home.head().board;
      const Bitboard royals = level.royals(!hunter);
      const Bitboard halo = royals | neighbours(royals);
      const Bitboard queens = board[hunter] & board[kOneAxis] & board[kTwoAxes];
      const Bitboard hops = (queens | neighbours(queens)) & multiverse_.rules().geometry.area;
      add(first + kSafeQueenCrossChecks, count_bits(reach.safe_queen_moves & halo));
      add(first + kQueenCrossChecks, count_bits(reach.queen_moves & halo));
      add(first + kSafeMinorCrossChecks,
          count_bits((reach.safe_bishop_moves & (royals | straight_neighbours(royals))) |
                     (reach.safe_knight_moves & (royals | two_straight_steps(royals)))));
      add(first + kCrossCaptures, heads_meet ? count_bits(hops & at[!hunter].loose) : 0);
      add(first + kCrossContacts, count_bits(hops & halo & ~level[hunter]));
    }
  }

  const Multiverse& multiverse_;
  Colour mover_;
  Ply present_;
  std::array<int, kOverviewTallies> sums_{};
  std::array<Outreach, 2> below_{};
  bool below_is_in_present_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
