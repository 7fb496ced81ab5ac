// What the tests of the 5D core's insides share.
#pragma once

#include <iostream>
#include <utility>

#include "base/text.h"
#include "chess5d/checked_game.h"
#include "chess5d/turns/random_order.h"
#include "chess5d/turns/turn_finder.h"

namespace pyboard::PYBOARD_PATH::chess5d {

inline int failed = 0;

inline void expect(bool holds, const std::string& what) {
  failed += holds ? 0 : 1;
  if (!holds) std::cout << "failed: " << what << '\n';
}

// Small, crowded boards, on timelines that start and end at odd times.
inline std::string random_start(Random& random) {
  constexpr std::array<std::string_view, 10> kPieces = {"P*", "W*", "N", "B", "R*", "U", "D", "Q", "Y", "C"};
  const std::array<std::string_view, 3> pieces = {"K", kPieces[random.below(10)], kPieces[random.below(10)]};
  const int size = 2 + random.below(3);
  const int sparseness = size * size / (1 + random.below(3)) + 1;
  std::string text = "fen";
  for (int line = -random.below(4), top = random.below(4); line <= top; ++line) {
    for (int ply = 2 + random.below(3), last = random.below(4) == 0 ? ply + random.below(3) : 4; ply <= last;
         ++ply) {
      text += " [";
      for (int rank = 0; rank < size; ++rank) {
        int gap = 0;
        for (int file = 0; file < size; ++file) {
          if (random.below(sparseness) != 0) {
            ++gap;
            continue;
          }
          std::string piece(pieces[random.below(3)]);
          piece[0] = static_cast<char>(piece[0] + 32 * random.below(2));
          text += (gap > 0 ? std::to_string(std::exchange(gap, 0)) : "") + piece;
        }
        text += (gap > 0 ? std::to_string(gap) : "") + (rank + 1 < size ? "/" : ":");
      }
      text += std::to_string(line) + ":" + std::to_string(ply / 2) + (ply % 2 == 0 ? ":w]" : ":b]");
    }
  }
  return text;
}

// Calls `visit(game)` before each turn of a short random game, and now and then within one.
template <class Visit>
void play_at_random(const std::string& start, int turns, Random& random, Visit visit) {
  const std::unique_ptr<Game> opened = open(split(start));
  auto& game = static_cast<Game5d&>(*opened);
  for (int turn = 0; turn < turns && game.multiverse().line_count() < 12; ++turn) {
    visit(game);
    Multiverse multiverse = game.multiverse();
    Watch watch;
    RandomOrder order(random.next());
    TurnFinder finder;
    if (!finder.find(multiverse, false, watch, &order)) break;
    for (const Move& move : finder.moves()) {
      game.push(move);
      if (random.below(8) == 0) visit(game);
    }
    game.submit();
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
