#include "gype/play/players.h"

#include <cassert>
#include <climits>
#include <cstdlib>

#include "gype/play/candidates.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

int nth_bit(std::uint64_t bits, int index) {
  for (; index > 0; --index) bits &= bits - 1;
  return lowest_bit(bits);
}

Cell random_cell(Cells cells, Random& random) {
  for (int skipped = random.below(cells.count()); skipped > 0; --skipped) ++cells;
  return cells.lowest();
}

int distance_to(Cells targets, Cell cell) {
  int nearest = INT_MAX;
  for (const Cell target : targets) {
    nearest = std::min(nearest, std::max(std::abs(file_of(target) - file_of(cell)),
                                         std::abs(rank_of(target) - rank_of(cell))));
  }
  return nearest;
}

Move random_hat_move(const Mover& die, Random& random, std::vector<Cell>* path) {
  Move chosen{die.from(), die.from(), Cells::of(die.from())};
  Cell chosen_turning = kNoCell;
  int seen = 1;
  die.for_each_short_move([&](const Move& move, Cell turning) {
    if (random.below(++seen) != 0) return;
    chosen = move;
    chosen_turning = turning;
  });
  if (path != nullptr && chosen_turning >= 0) path->push_back(chosen_turning);
  if (path != nullptr && chosen.to != chosen.from) path->push_back(chosen.to);
  return chosen;
}

}  // namespace

Move random_move(const Position& position, Random& random, std::vector<Cell>* path) {
  assert(position.winner() == kNoSeat);
  const Cell from = random_cell(position.dice(position.mover()), random);
  const auto land = [&](Cell cell) {
    if (path != nullptr) path->push_back(cell);
    return cell;
  };
  Move move{land(from), from, {}};
  const Mover die(position, from);
  if (die.is_hat()) return random_hat_move(die, random, path);
  // Bits 0-7 are hops, 8-15 steps, and 16 is to stop: at the start, that is a roll in place.
  constexpr int kStop = 16;
  for (unsigned choices = die.hops(from) | die.steps() << 8;; choices = die.hops(move.to)) {
    const int choice = nth_bit(choices | bit(kStop), random.below(count_bits(choices) + 1));
    if (choice == kStop) return move.rolled.any() ? move : Move{from, from, Cells::of(from)};
    if (choice >= 8) return {from, land(from + kSteps[choice - 8]), {}};
    move.rolled |= Cells::of(move.to + kSteps[choice]);
    move.to = land(move.to + 2 * kSteps[choice]);
  }
}

SpelledMove random_spelled_move(const Position& position, Random& random) {
  SpelledMove spelled;
  spelled.move = random_move(position, random, &spelled.path);
  spelled.chain = spelled.move.rolled.any() && position.face(spelled.move.from) != kHat;
  return spelled;
}

SpelledMove greedy_move(const Position& position, Random& random) {
  assert(position.winner() == kNoSeat);
  const Side side = position.mover();
  const Cells targets = kSideTables[side].destination - position.dice(side);
  CandidateFinder finder(position);
  std::vector<Candidate> candidates;
  finder.find(candidates, false);
  // Each way for a die to go gets one ticket in a tie, and takes the path that rolls the most useful dice.
  const auto ends = [](const Candidate& each) { return std::pair(each.move.from, each.move.to); };
  std::ranges::stable_sort(candidates, {},
                           [&](const Candidate& each) { return std::pair(ends(each), -each.gain); });
  candidates.erase(std::unique(candidates.begin(), candidates.end(),
                               [&](const Candidate& a, const Candidate& b) { return ends(a) == ends(b); }),
                   candidates.end());
  const Cell roll = random_cell(position.dice(side) - kSideTables[side].destination, random);
  Move best{roll, roll, Cells::of(roll)};
  std::pair best_rank(0, INT_MAX);
  int ties = 0;
  for (const auto& [move, gain] : candidates) {
    const std::pair rank(distance_to(targets, move.from) - distance_to(targets, move.to),
                         -progress(side, move.from));
    if (rank < best_rank) continue;
    ties = rank == best_rank ? ties + 1 : 1;
    best_rank = rank;
    if (random.below(ties) == 0) best = move;
  }
  return finder.spell(best);
}

std::vector<Face> best_order(Position position, Side side, const GypeNetwork& network) {
  const Cells home = position.dice(side);
  std::vector<Face> order;
  for (const Cell cell : home) order.push_back(position.face(cell));
  if (position.winner() != kNoSeat) return order;
  // In rollouts no order of the usual dice beats the default, whatever the network makes of them.
  if (std::ranges::is_permutation(order, kDefaultOrder)) return {kDefaultOrder.begin(), kDefaultOrder.end()};
  std::ranges::sort(order);
  std::vector<Face> best;
  std::int32_t best_share = 0;
  do {
    std::size_t next = 0;
    for (const Cell cell : home) position.set_face(cell, order[next++]);
    if (const std::int32_t share = network.shares(position)[position.rules().seat(side)];
        share > best_share) {
      best_share = share;
      best = order;
    }
  } while (std::ranges::next_permutation(order).found);
  return best;
}

}  // namespace pyboard::PYBOARD_PATH::gype
