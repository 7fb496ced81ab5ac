// Table Gype as the search sees it.
#pragma once

#include "gype/evaluation/last_dice.h"
#include "gype/evaluation/network.h"
#include "gype/play/candidates.h"

namespace pyboard::PYBOARD_PATH::gype {

class Judge;

class SearchState {
 public:
  using Judge = gype::Judge;
  using Move = Candidate;
  struct Roll {
    Cells dice;
    int independent = 0;  // how many of them are
    int outcomes = 1;
    bool is_sample = false;
  };

  // Requires that every die is known.
  SearchState(const Position& position, const GypeNetwork& network);

  const Position& position() const { return position_; }
  const GypeNetwork& network() const { return *network_; }
  Seat seat() const { return position_.seat(); }
  std::uint64_t key() const { return position_.key(); }
  // Where no network is needed.
  PYBOARD_INLINE std::optional<search::Shares> exact_shares() const {
    if (position_.winner() == kNoSeat)
      return is_down_to_last_dice(position_) ? std::optional(last_dice_shares(position_)) : std::nullopt;
    search::Shares shares{};
    shares[position_.winner()] = search::kCertain;
    return shares;
  }
  search::Shares evaluate() const;
  std::optional<search::Shares> solution() const;

  bool find_moves(std::vector<Candidate>& moves, int depth) const;
  SearchState after(const Candidate& candidate) const;
  static std::uint32_t tag_of(const Candidate& candidate);

  // The mover's unknown dice. Another seat's can wait for its turn, until the end is near.
  Roll roll() const;
  SearchState settled(const Roll& roll, int outcome) const;

 private:
  bool is_sharp() const;

  // A die that has arrived always shows kUnknown here, since its face changes nothing.
  Position position_;
  Cells unknown_;  // of the others
  const GypeNetwork* network_;
};

}  // namespace pyboard::PYBOARD_PATH::gype
