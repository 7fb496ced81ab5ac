#include "gype/wins.h"

#include "gype/notation.h"
#include "gype/play/forecast.h"
#include "gype/rules/move_stream.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

Cells winning_dice(const Position& position) {
  Cells dice;
  for (const Cell from : position.dice(position.mover())) {
    for (const Cell to : Mover(position, from).destinations() | Cells::of(from)) {
      if (position.wins_by(from, to)) dice |= Cells::of(from);
    }
  }
  return dice;
}

bool wins(const Position& position, const SpelledMove& spelled) {
  return position.wins_by(spelled.move.from, spelled.move.to);
}

}  // namespace

bool list_wins(const Position& position, std::span<const SpelledMove> only, search::Budget& budget,
               std::vector<SearchLine>& lines) {
  constexpr std::size_t kMostWins = 100'000;
  search::Shares shares{};
  shares[position.seat()] = search::kCertain;
  SearchLine won;
  forecast(position, shares, 1, won);
  const auto consider = [&](const SpelledMove& spelled) {
    if (wins(position, spelled)) lines.emplace_back(won).turns = {text_of(spelled)};
  };
  std::ranges::for_each(only, consider);
  bool complete = !only.empty();
  search::Meter meter(budget);
  meter.spend([&] {
    MoveStream moves(position, winning_dice(position));
    while (!complete && lines.size() < kMostWins) {
      const std::optional<SpelledMove> move = moves.next();
      complete = !move;
      if (!move) return;
      meter.count_node();
      consider(*move);
    }
  });
  return complete;
}

}  // namespace pyboard::PYBOARD_PATH::gype
