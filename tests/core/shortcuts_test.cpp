// Counts that list nothing, and quick answers about threats, beside the lists that the reference checks.
#include "chess5d/turns/jump_counts.h"
#include "chess5d/walker.h"
#include "random_games.h"

namespace {

using namespace pyboard;
using namespace pyboard::PYBOARD_PATH;
using namespace pyboard::PYBOARD_PATH::chess5d;

void compare_jumps(const Game5d& game) {
  const Multiverse& multiverse = game.multiverse();
  TurnSpace space;
  space.build(multiverse, game.mid_turn());
  JumpCounts listed;
  listed.by_axis.assign(space.axes().size(), 0);
  for (const Jump& jump : space.jumps()) {
    ++listed.all;
    ++(space.rewinds({0, 0, multiverse.present_ply(), false}, jump.move, 0) ? listed.rewinding
                                                                            : listed.by_axis[jump.source]);
    if (jump.may_hop) ++listed.by_axis[jump.head];
  }
  const JumpCounts counted = count_jumps(multiverse, space);
  expect(
      counted.all == listed.all && counted.rewinding == listed.rewinding && counted.by_axis == listed.by_axis,
      "jumps: " + game.position());
}

void compare_threats(const Game5d& game) {
  const Multiverse& multiverse = game.multiverse();
  expect(has_threat(multiverse) != find_threats(multiverse, true).empty(), "threats: " + game.position());
  expect(is_in_check(multiverse) != find_checks(multiverse).empty(), "checks: " + game.position());
}

bool compare_replies(const Game5d& game) {
  if (game.multiverse().line_count() > 1) return false;
  Watch watch;
  Walker walker(game.multiverse(), game.mid_turn());
  walker.attach(watch);
  Count one_by_one = 0;
  walker.for_each_turn([&](Count /*ways*/) { one_by_one += walker.count_turns(); });
  expect(walker.count_two_turns() == one_by_one, "replies: " + game.position());
  return true;
}

}  // namespace

int main() {
  constexpr std::array<std::string_view, 4> kVariants = {"Standard", "Standard - Reversed Royalty", "Small",
                                                         "Misc - Excessive"};
  Random random(1);
  int compared = 0;
  int lone = 0;
  for (int game = 0; game < 1200; ++game) {
    const std::string start =
        game % 3 == 0 ? "variant " + std::string(kVariants[game / 3 % 4]) : random_start(random);
    play_at_random(start, 6, random, [&](const Game5d& each) {
      compare_jumps(each);
      compare_threats(each);
      lone += compare_replies(each) ? 1 : 0;
      ++compared;
    });
  }
  std::cout << compared << " positions, " << lone << " on one timeline, " << failed << " failed\n";
  return failed == 0 && lone > 1000 ? 0 : 1;
}
