// 5D chess as the mate solver sees it. A check hangs on one or two moves of a turn, so the early stages list
// moves, and finish each in one or two plain ways.
#pragma once

#include "chess5d/play/attack_order.h"
#include "chess5d/play/draft.h"
#include "chess5d/play/rated_position.h"
#include "search/mates/mate_node.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class MateNode : public RatedPosition {
 public:
  explicit MateNode(const RatedPosition& other) : RatedPosition(other) {}
  MateNode(const MateNode& other) : RatedPosition(other) {}

  std::uint64_t table_key() { return key(); }
  Turn turn_of(const Hint& hint);
  bool in_check() const { return is_in_check(multiverse_); }
  bool has_turn();
  float freedom();
  const Turn& last_turn() { return made_ != nullptr ? *made_ : last_moves(); }
  bool last_turn_captures();
  static bool same_moves(const Turn& a, const Turn& b) { return std::ranges::is_permutation(a, b); }

  template <class Visit>
  void echo(const Turn& turn, Visit visit) {
    visit_turn(turn, {}, visit);
  }

  template <class Visit>
  bool list(search::Stage stage, bool is_last_turn, Visit visit) {
    using search::Stage;
    const auto visit_listed = [&] {
      made_ = nullptr;
      return visit();
    };
    if (stage == Stage::kEvery) {
      explore(nullptr, true, visit_listed);
      return true;
    }
    AttackOrder order(multiverse_);
    const bool single = has_one_board() && !mid_turn();
    if (single || stage == Stage::kCombinations) {
      constexpr int kCombinations = 256;
      const bool checks_only = single && stage == Stage::kChecks;
      if (checks_only) order.floor = AttackOrder::kCheck / 2;
      int left = single ? INT_MAX : kCombinations;
      explore(single && stage == Stage::kSingles ? nullptr : &order, true,
              [&] { return visit_listed() && --left > 0; });
      return left > 0 && !checks_only;
    }
    Turn boldest;
    Turn calmest;
    if (!find_fillers(boldest, calmest)) return true;
    const auto finish = [&](std::span<const Move> keys, bool check) {
      const bool both = check && boldest != calmest && (stage == Stage::kSingles || !is_last_turn);
      return visit_turn(keys, boldest, visit) && (!both || visit_turn(keys, calmest, visit));
    };
    if (!finish({}, true)) return false;
    for (const Key& key : find_keys(stage == Stage::kChecks, calmest)) {
      if (!finish(std::span(key.moves).first(key.count), key.check || !is_last_turn)) break;
    }
    return false;
  }

 private:
  // A move, or a jump after the step that makes it a branch.
  struct Key {
    std::array<Move, 2> moves;
    std::size_t count;
    bool check;
  };

  bool find_fillers(Turn& boldest, Turn& calmest);
  std::vector<Key> find_keys(bool checks_only, const Turn& calmest);
  bool draft(std::span<const Move> keys, const Turn& fillers, Turn& turn);

  template <class Visit>
  bool visit_turn(std::span<const Move> keys, const Turn& fillers, Visit& visit) {
    Turn turn;
    if (!draft(keys, fillers, turn)) return true;
    multiverse_.submit_unchecked();
    made_ = &turn;
    const bool more = visit();
    undo(turn);
    return more;
  }

  TurnSpace space_;
  Turn escape_;                 // the last answer to a check, which often answers the next one too
  const Turn* made_ = nullptr;  // the last turn, unless an enumerator made it
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
