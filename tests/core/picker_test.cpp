// A mate score rests on the search's picker: its turns must be legal, and all there are when it says so. The
// enumerator, which the plain reference checks, is the judge.
#include <cstdlib>
#include <set>

#include "chess5d/play/node.h"
#include "random_games.h"
#include "search/alpha_beta/alpha_beta.h"

namespace {

using namespace pyboard;
using namespace pyboard::PYBOARD_PATH;
using namespace pyboard::PYBOARD_PATH::chess5d;
using search::Appetite;

std::uint64_t allocations = 0;

std::set<std::uint64_t> keys_after_each_turn(const Game5d& game, std::size_t most) {
  Multiverse multiverse = game.multiverse();
  Watch watch;
  Enumerator turns;
  turns.start(multiverse, game.mid_turn(), watch);
  std::set<std::uint64_t> keys;
  while (keys.size() < most && turns.next()) {
    multiverse.submit_unchecked();
    keys.insert(multiverse.key());
    multiverse.undo_submit();
  }
  turns.abandon();
  return keys;
}

class PickerCheck {
 public:
  explicit PickerCheck(Random& random) : random_(random) {}

  int turns_seen = 0, complete_lists = 0;

  void operator()(const Game5d& game) {
    // Another game's boards may have other rules.
    if (std::exchange(rules_key_, game.rules_key()) != game.rules_key()) {
      memory_->forget();
      boards_.clear();
    }
    Watch watch;
    Node node(game.multiverse(), game.mid_turn(), Network5d::or_built_in(nullptr));
    node.attach(watch, *memory_, boards_);
    const std::uint64_t key = node.key();
    // The root's picker is the only one that can finish a begun turn, and the most patient.
    Picker& picker = node.picker(game.mid_turn() ? 0 : random_.below(2));
    picker.start({1 + random_.below(8), random_.below(2) == 0, node.in_check(), stray_hint()});
    const Appetite later = random_.below(2) == 0 ? Appetite::kEvery : static_cast<Appetite>(random_.below(3));
    std::set<std::uint64_t> keys;
    for (int made = 0; made < kMostTurns && picker.next(made == 0 ? Appetite::kEvery : later); ++made) {
      check_turn(game, node, picker);
      keys.insert(node.key());
      if (made == 0 || random_.below(4) == 0) picker.adopt();
      hint_ = picker.best_hint();
    }
    const bool complete = (later == Appetite::kEvery || keys.empty()) && picker.was_complete();
    picker.finish();
    expect(node.key() == key, "the boards are not as they were: " + game.position());
    expect(keys.empty() == keys_after_each_turn(game, 1).empty(), "a first turn: " + game.position());
    if (!complete) return;
    ++complete_lists;
    expect(keys == keys_after_each_turn(game, keys.size() + 1), "a turn is missing: " + game.position());
  }

 private:
  static constexpr int kMostTurns = 150;

  // The table may hand over the hint of any other position.
  Hint stray_hint() {
    if (random_.below(4) == 0) hint_[random_.below(3)] = static_cast<std::uint16_t>(random_.next());
    return hint_;
  }

  void check_turn(const Game5d& game, Node& node, const Picker& picker) {
    Node::Turn turn;
    picker.write(turn);
    Game5d after = game;
    try {
      after.push_turn(to_text(turn));
      expect(Multiverse(after.multiverse()).key() == node.key(),
             "other boards than the turn's: " + after.position());
      expect(node.in_check() == is_in_check(after.multiverse()), "check: " + after.position());
    } catch (const Error& error) {
      expect(false, game.position() + ": " + to_text(turn) + ": " + error.what());
    }
    ++turns_seen;
  }

  Random& random_;
  std::unique_ptr<SearchMemory> memory_ = std::make_unique<SearchMemory>();
  BoardTable boards_;
  std::uint64_t rules_key_ = 0;
  Hint hint_{};
};

// The first search grows the buffers. The same search again may only find a few of them swapped.
void check_that_no_node_allocates() {
  const std::unique_ptr<Game> game = open(split("variant Misc - Timeline Battleground"));
  Control control;
  search::Budget budget({}, control);
  search::Meter meter(budget);
  TranspositionTable table(1);
  const auto memory = std::make_unique<SearchMemory>();
  Node node(static_cast<const Game5d&>(*game).multiverse(), false, Network5d::or_built_in(nullptr));
  BoardTable boards;
  node.attach(meter.watch(), *memory, boards);
  node.play(node.any_turn(meter.watch()).value());
  search::AlphaBeta search(node, table, nullptr, meter);
  const auto allocations_of_a_search = [&] {
    table.clear();
    boards.clear();
    memory->forget();
    const std::uint64_t before = allocations;
    for (int depth = 1; depth <= 6; ++depth) search.search_root_turn_near(0, depth);
    return allocations - before;
  };
  expect(allocations_of_a_search() > 0, "allocations are not being counted");
  const std::uint64_t later = allocations_of_a_search();
  expect(1000 * later < meter.nodes() / 2,
         std::to_string(later) + " allocations in " + std::to_string(meter.nodes() / 2) + " nodes");
}

}  // namespace

PYBOARD_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
PYBOARD_NOINLINE void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
PYBOARD_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
PYBOARD_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main(int count, char** values) {
  constexpr std::array<std::string_view, 4> kVariants = {"Small", "Very Small - Open",
                                                         "Focused - Just Brawns", "Standard - Turn Zero"};
  const int games = count > 1 ? std::stoi(values[1]) : 300;
  Random random(1);
  PickerCheck check(random);
  for (int game = 0; game < games; ++game) {
    const std::string variant = "variant " + std::string(kVariants[random.below(4)]);
    play_at_random(game % 4 == 0 ? variant : random_start(random), 8, random, std::ref(check));
  }
  check_that_no_node_allocates();
  std::cout << check.turns_seen << " turns and " << check.complete_lists << " whole lists, " << failed
            << " failed\n";
  return failed == 0 && check.complete_lists > 0 ? 0 : 1;
}
