// The clause solver and the census are called only on positions that are too hard for the plain reference. So
// here they are put to easy ones, beside the enumerator, which the reference does check.
#include <iostream>
#include <set>

#include "base/text.h"
#include "chess5d/checked_game.h"
#include "chess5d/turns/census.h"
#include "chess5d/turns/random_order.h"
#include "chess5d/turns/turn_finder.h"
#include "chess5d/turns/turn_formula.h"

namespace {

using namespace pyboard;
using namespace pyboard::PYBOARD_PATH;
using namespace pyboard::PYBOARD_PATH::chess5d;

int failed = 0;

void expect(bool holds, const std::string& what) {
  failed += holds ? 0 : 1;
  if (!holds) std::cout << "failed: " << what << '\n';
}

// Small, crowded boards, on timelines that start and end at odd times.
std::string random_start(Random& random) {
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

// Nothing when there are too many.
std::optional<std::set<std::string>> listed(Enumerator& turns) {
  constexpr std::size_t kMost = 3000;
  std::set<std::string> texts;
  while (texts.size() < kMost && turns.next()) {
    const std::string text = to_text(turns.moves());
    expect(texts.insert(text).second, "listed twice: " + text);
  }
  turns.abandon();
  return texts.size() < kMost ? std::optional(texts) : std::nullopt;
}

// Returns the number of turns, or -1 for too many.
int compare(const Game5d& game) {
  Multiverse multiverse = game.multiverse();
  Watch watch;
  Enumerator turns;
  turns.start(multiverse, game.mid_turn(), watch);
  const auto texts = listed(turns);
  TurnSpace space;
  space.build(multiverse, game.mid_turn());
  for (const bool forward : {false, true}) {
    TurnFormula formula(multiverse, space, space.most_branches(), forward, watch);
    const bool found = formula.solve(watch, UINT64_MAX) == true;
    turns.start(multiverse, true, watch, nullptr, true,
                forward ? Enumerator::Scope::kForward : Enumerator::Scope::kEvery);
    expect(found == turns.next(), "the formula: " + game.position());
    turns.abandon();
    if (!found) continue;
    Game5d(game).push_turn(to_text(formula.moves()));
    turns.start_at(multiverse, game.mid_turn(), watch, formula.moves());
    const auto guided = listed(turns);
    expect(guided.has_value() == texts.has_value() && (!texts || guided->size() == texts->size()),
           "a guided listing: " + game.position());
  }
  if (!texts || space.hopeless()) return texts ? 0 : -1;
  Census census(multiverse, space, space.most_branches(), watch);
  const Census::Result all = census.count(SIZE_MAX).value();
  const Census::Result some = census.count(2).value();
  expect(all.exact && all.at_least == texts->size(), "the census: " + game.position());
  expect(some.exact ? some.at_least == all.at_least : some.at_least <= all.at_least,
         "a part: " + game.position());
  return length(*texts);
}

}  // namespace

int main(int count, char** values) {
  const int wanted = count > 1 ? std::stoi(values[1]) : 1000;
  Random random(1);
  int over = 0;
  for (int compared = 0; compared < wanted;) {
    const std::string start = random_start(random);
    const std::unique_ptr<Game> opened = open(split(start));
    auto& game = static_cast<Game5d&>(*opened);
    for (int turn = 0; turn < 4 && game.multiverse().line_count() < 12; ++turn) {
      const int turns = compare(game);
      compared += turns > 0 ? 1 : 0;
      over += turns == 0 ? 1 : 0;
      Multiverse multiverse = game.multiverse();
      Watch watch;
      RandomOrder order(random.next());
      TurnFinder finder;
      if (!finder.find(multiverse, false, watch, &order)) break;
      for (const Move& move : finder.moves()) {
        game.push(move);
        if (random.below(8) == 0) compare(game);
      }
      game.submit();
    }
  }
  std::cout << wanted << " positions with turns and " << over << " without, " << failed << " failed\n";
  return failed == 0 && over > 0 ? 0 : 1;
}
