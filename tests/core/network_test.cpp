// An evaluator that has seen other boards must score as a new one does.
#include "chess5d/evaluation/evaluator.h"
#include "random_games.h"

int main() {
  using namespace pyboard;
  using namespace pyboard::PYBOARD_PATH::chess5d;
  constexpr std::array<std::string_view, 4> kVariants = {"Standard - Turn Zero", "Misc - Excessive", "Small",
                                                         "Misc - Timeline Marauders"};
  const Network5d& network = Network5d::or_built_in(nullptr);
  const auto seasoned = std::make_unique<Evaluator>();
  Random random(1);
  std::uint64_t rules_key = 0;
  int compared = 0;
  const auto compare = [&](const Game5d& game) {
    if (std::exchange(rules_key, game.rules_key()) != game.rules_key()) seasoned->forget();
    Multiverse multiverse = game.multiverse();
    expect(seasoned->evaluate(network, multiverse, game.is_check()) == game.evaluate(&network),
           game.position());
    ++compared;
  };
  for (int game = 0; game < 200; ++game) {
    const std::string variant = "variant " + std::string(kVariants[game / 50]);
    play_at_random(game % 5 == 0 ? random_start(random) : variant, 20, random, compare);
  }
  std::cout << compared << " positions, " << failed << " failed\n";
  return failed == 0 && compared > 1000 ? 0 : 1;
}
