// A judge that works from the position before a move must give what the network gives from nothing.
#include "gype/play/judge.h"

#include <iostream>

int main() {
  using namespace pyboard;
  using namespace pyboard::PYBOARD_PATH::gype;
  const auto judge = std::make_unique<Judge>();
  Random random(1);
  std::vector<Candidate> moves;
  int compared = 0;
  int failed = 0;
  for (int game = 0; game < 12; ++game) {
    const Rules rules{2 + game % 3, game % 2 == 0, game % 4 < 2};
    SearchState state(start_position(rules, random.next()), GypeNetwork::or_built_in(nullptr));
    for (int ply = 0; ply < 200 && state.position().winner() == kNoSeat; ++ply) {
      state.find_moves(moves, 1 + random.below(8));
      judge->start(state);
      for (const Candidate& move : moves) {
        // The second answer comes from its memory.
        const auto wanted = state.after(move).evaluate();
        failed += judge->shares_after(move) == wanted && judge->shares_after(move) == wanted ? 0 : 1;
        ++compared;
      }
      const Candidate best = *std::ranges::max_element(moves, {}, &Candidate::gain);
      state = state.after(random.below(3) == 0 ? moves[random.below(length(moves))] : best);
      const SearchState::Roll roll = state.roll();
      if (roll.outcomes > 1) state = state.settled(roll, random.below(roll.outcomes));
    }
  }
  std::cout << compared << " moves, " << failed << " failed\n";
  return failed == 0 && compared > 10'000 ? 0 : 1;
}
