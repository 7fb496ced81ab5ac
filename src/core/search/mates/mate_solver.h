// Proves or refutes a forced mate, in proof-number order.
//
// Each open node has a *cost*: the logarithm of how much would still have to be proved. An attack costs more
// the more defences it leaves, and less for each that has been beaten. The solver always works on the
// cheapest attack, and on one defence to it at a time. Listing more of the attacker's turns has a cost too,
// so a wide node lists them all only when nothing else is left. A refutation has done that, and is exact.
//
// Each thread has a solver of its own, which could answer alone. They divide the first turns by their keys,
// leave the others' for later, and by then find those settled in the table.
#pragma once

#include <cmath>

#include "base/random.h"
#include "base/sweeper.h"
#include "search/budget.h"
#include "search/mates/mate_node.h"
#include "search/mates/mate_table.h"
#include "search/mates/tuning.h"
#include "search/score.h"

namespace pyboard::PYBOARD_PATH::search {

// What one thread's solvers work with.
template <MateNode Node>
struct SolverTools {
  MateTable<typename Node::Turn>& mates;
  const TranspositionTable& hints;
  typename Node::Memory& memory;
  Meter& meter;
  int thread, threads;
  int solvers = 1;  // of all threads together, which divide the memory
  // Whether the network orders the attacks, and alpha-beta's refutations come first among the defences.
  bool is_guided = true;

  SolverTools unguided() const { return {mates, hints, memory, meter, thread, threads, solvers, false}; }
};

template <MateNode Node>
class MateSolver {
 public:
  using Turn = typename Node::Turn;
  using Line = MatingLine<Turn>;
  using Mate = typename Line::Pointer;

  struct Choice;
  // The attacker's turn has been made, and every defence must be beaten.
  struct Attack {
    Turn turn;
    float cost = 0, prior = 0;
    std::uint64_t lot = 0;  // settles a tie
    Stage stage = Stage::kEchoes;
    std::uint64_t listed = 0, beaten = 0;
    Mate longest = nullptr;
    std::unique_ptr<Choice> open = nullptr;  // after the defence that has not been beaten yet
  };
  // A heap, with the cheapest on top.
  struct Attacks : std::vector<Attack> {
    Attacks() = default;
    Attacks(Attacks&& other) noexcept { *this = std::move(other); }
    Attacks& operator=(Attacks&& other) noexcept {
      this->swap(other);
      std::swap(in_subtrees, other.in_subtrees);
      return *this;
    }
    ~Attacks() {
      constexpr std::int64_t kMostFreedAtOnce = 4000;
      if (count() > kMostFreedAtOnce) sweep_away(std::make_shared<std::vector<Attack>>(std::move(*this)));
    }
    std::int64_t count() const { return std::ssize(*this) + in_subtrees; }

    std::int64_t in_subtrees = 0;
  };
  // The attacker moves, and must mate within `turns`.
  struct Choice {
    int turns = 0;
    Turn defence = {};
    Stage stage = Stage::kEchoes;
    bool wants_every_mate = false;
    float cost = 0;
    std::uint64_t listed = 0;
    Attacks attacks = {};
    std::vector<std::uint64_t> seen = {};  // the sorted keys after the turns of the early stages

    bool is_refuted() const { return cost == kRefuted; }
  };

  MateSolver(Node& node, const SolverTools<Node>& tools)
      : node_(node),
        tools_(tools),
        table_(tools.mates),
        meter_(tools.meter),
        arrivals_(mix(static_cast<unsigned>(tools.thread))) {}

  // The question of the node as it stands: with `only` about those first turns alone, and with `every` about
  // each distinct turn, none twice.
  Choice question(int turns, const std::vector<Turn>& only, bool every) {
    stored_ = 0;
    Choice root{turns, {}, !only.empty() ? Stage::kDone : every ? Stage::kEvery : Stage::kEchoes, every};
    for (const Turn& turn : only) {
      node_.play(turn);
      if (const Verdict verdict = judge(turns); verdict != Verdict::kHopeless)
        add_attack(root, turn, verdict == Verdict::kMate ? kProved : 0);
      node_.undo(turn);
    }
    return root;
  }

  // The next mate, or none when the question is refuted, `effort` has been spent, or another
  // solver has announced a mate.
  Mate solve(Choice& root, std::int64_t effort) {
    until_ = meter_.effort() + effort;
    announcements_ = table_.announcements();
    return work_on(root, 0, kRefuted);
  }

 private:
  static constexpr float kRefuted = 1e9F, kProved = -kRefuted;
  static constexpr std::size_t kAttackEchoes = 3, kDefenceEchoes = 1;
  // Beyond this many attacks in memory, a subtree is dropped when the search leaves it.
  static constexpr std::int64_t kMostStored = 1'000'000, kLeastStored = 20'000;

  enum class Verdict : std::uint8_t { kMate, kHopeless, kCheck, kQuiet };

  static float cost_of(int sixteenths) { return static_cast<float>(sixteenths) / 16; }

  // No two are equal, since each standard library's heap would break the tie in its own way.
  static bool dearer(const Attack& a, const Attack& b) {
    return a.cost != b.cost ? a.cost > b.cost : a.lot > b.lot;
  }
  static Stage after(Stage stage) { return static_cast<Stage>(static_cast<int>(stage) + 1); }

  static float listing_cost(const Choice& choice) {
    switch (choice.stage) {
      case Stage::kEchoes:
      case Stage::kChecks:
        return 0;
      case Stage::kSingles:
        return cost_of(choice.turns == 1 ? tuning::kCostOfLastSingles : tuning::kCostOfSingles);
      case Stage::kCombinations:
        return cost_of(tuning::kCostOfCombinations);
      case Stage::kEvery:
        return cost_of(tuning::kCostOfEvery) + rough_log(choice.listed + 64);
      case Stage::kDone:
        break;
    }
    return kRefuted;
  }

  // The cost of the attack that has just been made, before any defence has been tried. `standing` is the
  // attacker's score before it.
  float prior_cost(bool is_check, Stage stage, float listing, int standing) {
    using namespace tuning;
    const int loss = !tools_.is_guided ? 0 : standing + node_.evaluate(is_check);
    const float own = is_check ? cost_of(kCostOfCheck) + cost_of(kCostOfFreedom) * node_.freedom() +
                                     cost_of(kCostOfLateCheck) * listing
                               : std::max(0.0F, listing - cost_of(kCostOfSingles)) +
                                     cost_of(node_.last_turn_captures() ? kCostOfCapture : kCostOfQuietTurn);
    const float cost =
        own + cost_of(std::clamp(loss * kCostOfLoss / 400, -kMostReliefOfGain, kMostCostOfLoss));
    return stage == Stage::kEchoes ? std::min(cost, cost_of(kMostCostOfEcho)) : cost;
  }

  bool is_for_another_thread() {
    return static_cast<int>((node_.key() >> 32) % static_cast<unsigned>(tools_.threads)) != tools_.thread;
  }

  static std::int64_t size_of(const Choice* choice) {
    return choice == nullptr ? 0 : choice->attacks.count();
  }

  bool has_time() const { return meter_.effort() < until_ && table_.announcements() == announcements_; }

  // Of the attacker's turn that has just been made, with `turns` to mate in, that one included.
  Verdict judge(int turns) {
    meter_.count_node();
    const bool check = node_.in_check();
    if (check && !node_.has_turn()) return Verdict::kMate;
    if (turns == 1 || node_.is_drawn()) return Verdict::kHopeless;
    return check ? Verdict::kCheck : Verdict::kQuiet;
  }

  void add_attack(Choice& choice, Turn turn, float cost) {
    // Lots are scattered, because turns that are listed together tend to fail together.
    constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15;
    choice.attacks.push_back({std::move(turn), cost, cost, arrivals_++ * kGoldenStep});
    std::ranges::push_heap(choice.attacks, dearer);
    ++stored_;
  }

  void remember(int ply, const Turn& turn) {
    if (length(echoes_) <= ply) echoes_.resize(static_cast<std::size_t>(ply) + 1);
    std::vector<Turn>& turns = echoes_[ply];
    if (!turns.empty() && turns[0] == turn) return;
    std::erase(turns, turn);
    if (turns.size() == (ply % 2 == 0 ? kAttackEchoes : kDefenceEchoes)) turns.pop_back();
    turns.insert(turns.begin(), turn);
  }

  // Calls `visit()` for the turns of a stage from `listed` on. Moves on to the next stage unless that stops
  // it.
  template <class Visit>
  void list(Stage& stage, std::uint64_t& listed, int ply, bool is_last_turn, Visit visit) {
    std::uint64_t index = 0;
    bool more = true;
    const auto visit_new = [&] {
      if (index++ < listed) return true;
      ++listed;
      return more = visit();
    };
    bool complete = false;
    if (stage != Stage::kEchoes) {
      complete = node_.list(stage, is_last_turn, visit_new);
    } else {
      if (tools_.is_guided && ply % 2 == 1) {
        const Entry known = tools_.hints.find(node_.table_key(), 0);
        if ((known.bound & Entry::kAtLeast) != 0) node_.echo(node_.turn_of(known.hint), visit_new);
      }
      for (std::size_t each = 0; more && ply < length(echoes_) && each < echoes_[ply].size(); ++each)
        node_.echo(echoes_[ply][each], visit_new);
    }
    if (!more) return;
    listed = 0;
    stage = complete                                  ? Stage::kDone
            : ply % 2 == 1 && stage == Stage::kEchoes ? Stage::kCombinations
                                                      : after(stage);
  }

  void list_attacks(Choice& choice, int ply) {
    const Stage stage = choice.stage;
    const float base = listing_cost(choice);
    const std::uint64_t batch_end = stage == Stage::kEvery ? 2 * choice.listed + 256 : UINT64_MAX;
    const int standing = choice.turns > 1 && tools_.is_guided ? node_.evaluate(node_.in_check()) : 0;
    int added = 0;
    list(choice.stage, choice.listed, ply, choice.turns == 1, [&] {
      if (choice.turns > 1) {
        const auto place = std::ranges::lower_bound(choice.seen, node_.key());
        if (place != choice.seen.end() && *place == node_.key()) return true;
        if (stage != Stage::kEvery) choice.seen.insert(place, node_.key());
      }
      const Verdict verdict = judge(choice.turns);
      if (verdict == Verdict::kHopeless) return choice.listed < batch_end;
      const float cost =
          verdict == Verdict::kMate
              ? kProved
              : prior_cost(verdict == Verdict::kCheck, stage, base, standing) +
                    (ply == 0 && is_for_another_thread() ? cost_of(tuning::kCostOfOthersTurn) : 0);
      add_attack(choice, node_.last_turn(), cost);
      if (verdict == Verdict::kMate && !choice.wants_every_mate) return false;
      return choice.listed < batch_end && ++added < most_stored_ / 16;
    });
  }

  // Works until the choice is settled, or its cost passes `limit`.
  Mate work_on(Choice& choice, int ply, float limit) {
    Attacks& attacks = choice.attacks;
    const auto cheapest = [&] { return attacks.empty() ? kRefuted : attacks[0].cost; };
    for (;;) {
      // Listing waits while memory is short, unless there is nothing else to do.
      const float listing = length(attacks) < most_stored_ / 16 ? listing_cost(choice) : kRefuted;
      choice.cost = std::min(listing, cheapest());
      if (choice.cost > limit || choice.is_refuted() || (!has_time() && choice.cost != kProved))
        return nullptr;
      if (listing < cheapest()) {
        list_attacks(choice, ply);
        continue;
      }
      std::ranges::pop_heap(attacks, dearer);
      Attack attack = std::move(attacks.back());
      attacks.pop_back();
      attacks.in_subtrees -= size_of(attack.open.get());
      if (attack.cost != kProved) {
        node_.play(attack.turn);
        const float next = std::min(listing, cheapest()) + cost_of(tuning::kCostSlack);
        press(attack, choice.turns - 1, ply + 1, std::min(limit, next));
        node_.undo(attack.turn);
      }
      if (attack.cost == kProved || attack.cost == kRefuted) {
        --stored_;
        if (attack.cost == kRefuted) continue;
        remember(ply, attack.turn);
        return Line::make(std::move(attack.turn), std::move(attack.longest));
      }
      if (attack.open && stored_ > most_stored_) {
        stored_ -= size_of(attack.open.get());
        *attack.open = {attack.open->turns, std::move(attack.open->defence)};
      }
      attacks.in_subtrees += size_of(attack.open.get());
      attacks.push_back(std::move(attack));
      std::ranges::push_heap(attacks, dearer);
    }
  }

  // Whether the defence that has just been made is beaten. Otherwise it sets the attack's cost.
  bool beat(Attack& attack, Choice& choice, int ply, float limit) {
    const float own =
        attack.prior - cost_of(tuning::kReliefOfBeaten) * std::min(6.0F, rough_log(1 + attack.beaten));
    const std::uint64_t key = node_.key();
    const auto known = table_.find(key);
    Mate mate = known.mate && known.mate->attacks() <= choice.turns ? known.mate : nullptr;
    if (node_.is_drawn() || known.no_mate_within >= choice.turns) {
      choice.cost = kRefuted;
    } else if (!mate) {
      mate = work_on(choice, ply + 1, limit - own);
      if (mate) table_.add_mate(key, mate);
      if (!mate && choice.is_refuted()) table_.add_refutation(key, choice.turns);
    }
    if (mate || choice.is_refuted()) stored_ -= size_of(&choice);
    if (!mate) {
      remember(ply, choice.defence);
      // Rounding must not hide that it has passed the limit.
      const float least = has_time() ? std::nextafter(limit, kRefuted) : own;
      attack.cost = choice.is_refuted() ? kRefuted : std::max(own + choice.cost, least);
      return false;
    }
    ++attack.beaten;
    if (mate->plies >= Line::plies_of(attack.longest))
      attack.longest = Line::make(choice.defence, std::move(mate));
    return true;
  }

  // Another thread may have refuted a first turn by a defence that this one would come to late.
  void press(Attack& attack, int turns, int ply, float limit) {
    const bool is_shared = ply == 1 && tools_.threads > 1;
    if (is_shared && table_.find(~node_.key()).no_mate_within >= turns) {
      stored_ -= size_of(attack.open.get());
      attack.cost = kRefuted;
      return;
    }
    work_on(attack, turns, ply, limit);
    if (is_shared && attack.cost == kRefuted) table_.add_refutation(~node_.key(), turns);
  }

  void work_on(Attack& attack, int turns, int ply, float limit) {
    if (attack.open) {
      const Turn& defence = attack.open->defence;
      node_.play(defence);
      const bool beaten = beat(attack, *attack.open, ply, limit);
      node_.undo(defence);
      if (!beaten) return;
      attack.open.reset();
    }
    bool winning = true;
    while (winning && attack.stage != Stage::kDone) {
      list(attack.stage, attack.listed, ply, false, [&] {
        meter_.count_node();
        Choice choice{turns, node_.last_turn()};
        winning = beat(attack, choice, ply, limit);
        if (!winning && !choice.is_refuted()) attack.open = std::make_unique<Choice>(std::move(choice));
        return winning;
      });
    }
    // With no defence at all it is stalemate, since `judge` has ruled out mate.
    if (winning) attack.cost = attack.beaten > 0 ? kProved : kRefuted;
  }

  Node& node_;
  SolverTools<Node> tools_;
  MateTable<Turn>& table_;
  Meter& meter_;
  std::vector<std::vector<Turn>> echoes_;  // by ply, the latest first
  std::uint64_t arrivals_;
  std::int64_t until_ = 0, stored_ = 0;
  std::int64_t most_stored_ = std::max(kLeastStored, kMostStored / tools_.solvers);
  int announcements_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::search
