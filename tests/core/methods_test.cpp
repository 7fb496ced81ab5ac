// The clause solver and the census are called only on positions that are too hard for the plain reference. So
// here they are put to easy ones, beside the enumerator, which the reference does check.
#include <set>

#include "chess5d/turns/census.h"
#include "chess5d/turns/turn_formula.h"
#include "random_games.h"

namespace {

using namespace pyboard;
using namespace pyboard::PYBOARD_PATH;
using namespace pyboard::PYBOARD_PATH::chess5d;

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
    play_at_random(random_start(random), 4, random, [&](const Game5d& game) {
      const int turns = compare(game);
      compared += turns > 0 ? 1 : 0;
      over += turns == 0 ? 1 : 0;
    });
  }
  std::cout << wanted << " positions with turns and " << over << " without, " << failed << " failed\n";
  return failed == 0 && over > 0 ? 0 : 1;
}
