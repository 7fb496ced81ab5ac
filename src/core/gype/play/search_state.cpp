#include "gype/play/search_state.h"

#include "gype/play/tuning.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

Cells all_racers(const Position& position) {
  return position.racers(kSouth) | position.racers(kWest) | position.racers(kNorth) | position.racers(kEast);
}

}  // namespace

SearchState::SearchState(const Position& position, const GypeNetwork& network)
    : position_(position), network_(&network) {
  for (const Cell cell : position.occupied() - all_racers(position)) position_.set_face(cell, kUnknown);
}

search::Shares SearchState::evaluate() const {
  const std::optional<search::Shares> exact = exact_shares();
  return exact ? *exact : network_->shares(position_);
}

std::optional<search::Shares> SearchState::solution() const {
  const std::optional<search::Shares> shares = exact_shares();
  // Only a search can turn a chance that rounds to 0 into a proof.
  return shares && std::min((*shares)[0], (*shares)[1]) > search::kCertain / 10'000 ? shares : std::nullopt;
}

bool SearchState::is_sharp() const {
  for (Seat seat{0}; seat < position_.rules().seats; ++seat) {
    if (position_.missing(position_.rules().side(seat)) <= tuning::kSharpFrom) return true;
  }
  return false;
}

bool SearchState::find_moves(std::vector<Candidate>& moves, int depth) const {
  const bool complete = CandidateFinder(position_).find(moves, false);
  if (is_sharp()) return complete;
  const int least = std::ranges::max_element(moves, {}, &Candidate::gain)->gain - tuning::kGainMargin -
                    tuning::kGainMarginAPly * (depth - 1);
  const Cells destination = kSideTables[position_.mover()].destination;
  std::erase_if(moves, [&](const Candidate& each) {
    return each.gain < least && (each.move.from == each.move.to || !destination.has(each.move.to));
  });
  return false;
}

SearchState SearchState::after(const Candidate& candidate) const {
  SearchState child = *this;
  child.position_.play_unchecked(candidate.move);
  if (kSideTables[position_.mover()].destination.has(candidate.move.to))
    child.position_.set_face(candidate.move.to, kUnknown);
  child.unknown_ |= candidate.move.rolled;
  return child;
}

std::uint32_t SearchState::tag_of(const Candidate& candidate) {
  const auto& [from, to, rolled] = candidate.move;
  return static_cast<std::uint32_t>(
      combine(combine(mix(rolled.low), rolled.high), static_cast<unsigned>(kCellCount * from + to)));
}

SearchState::Roll SearchState::roll() const {
  constexpr int kMostIndependent = 3;
  if (!unknown_.any()) return {};
  const bool sharp = is_sharp();
  Roll roll{unknown_ & (sharp ? all_racers(position_) : position_.racers(position_.mover()))};
  roll.independent = std::min(roll.dice.count(), sharp ? kMostIndependent : 1);
  roll.is_sample = roll.independent < roll.dice.count();
  for (int die = 0; die < roll.independent; ++die) roll.outcomes *= kFaceCount;
  return roll;
}

// In a sample each die still shows each face equally often, so the mean is exact in whatever one die adds by
// itself.
SearchState SearchState::settled(const Roll& roll, int outcome) const {
  SearchState child = *this;
  child.unknown_ = unknown_ - roll.dice;
  int die = 0;
  int digits = outcome;
  for (const Cell cell : roll.dice) {
    if (die % roll.independent == 0) digits = outcome;
    const int round = die++ / roll.independent;
    child.position_.set_face(
        cell, static_cast<Face>((digits % kFaceCount * (round % 2 == 0 ? 1 : 5) + 2 * round) % kFaceCount));
    digits /= kFaceCount;
  }
  return child;
}

}  // namespace pyboard::PYBOARD_PATH::gype
