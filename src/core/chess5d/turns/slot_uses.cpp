#include "chess5d/turns/slot_uses.h"

#include <unordered_map>

#include "chess5d/turns/possible_threats.h"
#include "search/clauses/clause_solver.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Roughly, with the room that their vectors keep in hand.
constexpr int kBytesOfJump = 400, kBytesOfNeed = 80;

Use departure_of(const Move& move, Slot head) {
  return {head == kNoSlot ? Use::kLeave : Use::kHopOut, {move.from, move.from}, head};
}

Board board_after(const Multiverse& multiverse, const Use& use) {
  const Move& move = use.move;
  if (use.kind == Use::kHopIn) return multiverse.arrival(move);
  const Board& board = multiverse.board_at(move.from);
  return use.kind == Use::kStep ? board.after(move.from.square, move.to.square, move.promotion)
                                : board.without(move.from.square);
}

}  // namespace

SlotUses::SlotUses(const Multiverse& multiverse, const TurnSpace& space, int most_branches, Watch& watch,
                   std::int64_t most_bytes)
    : uses_(space.axes().size(), {{Use::kSkip, {}, kNoSlot}}),
      branch_count_(most_branches),
      jump_count_(length(space.jumps())) {
  if (jump_count_ > most_bytes / kBytesOfJump) throw search::FormulaTooLarge();
  for (Slot axis{0}; axis < axis_count(); ++axis) {
    space.for_each_step(multiverse, space.axes()[axis],
                        [&](const Move& move) { uses_[axis].push_back({Use::kStep, move, kNoSlot}); });
  }
  for (const Jump& jump : space.jumps()) {
    const auto add_departure = [&](Slot head) {
      if (departure(jump.source, jump.move, head) == length(uses_[jump.source]))
        uses_[jump.source].push_back(departure_of(jump.move, head));
    };
    watch.tick();
    add_departure(kNoSlot);
    if (!jump.may_hop) continue;
    add_departure(jump.head);
    uses_[jump.head].push_back({Use::kHopIn, jump.move, jump.source});
  }
  find_threats(multiverse, space, watch, most_bytes - std::int64_t{kBytesOfJump} * jump_count_);
}

int SlotUses::departure(Slot source, const Move& move, Slot head) const {
  return static_cast<int>(std::ranges::find(uses_[source], departure_of(move, head)) - uses_[source].begin());
}

void SlotUses::find_threats(const Multiverse& multiverse, const TurnSpace& space, Watch& watch,
                            std::int64_t most_bytes) {
  PossibleThreats possible;
  if (!possible.find(multiverse, space, branch_count_, watch, most_bytes / kBytesOfNeed))
    throw search::FormulaTooLarge();
  threats_.resize(static_cast<std::size_t>(possible.count()));
  std::vector<std::pair<Board, Ply>> boards;  // by value, from 1
  std::unordered_map<int, const ValueSet*> known;
  for (Slot slot{0}; slot < axis_count() + branch_count_; ++slot) {
    // All branches choose among the same jumps, so they share their boards and sets.
    if (slot <= axis_count()) {
      known.clear();
      boards.clear();
    }
    if (slot < axis_count()) {
      for (const Use& use : std::span(uses_[slot]).subspan(1))
        boards.emplace_back(board_after(multiverse, use), space.axes()[slot].ply + 1);
    } else if (slot == axis_count()) {
      for (const Jump& jump : space.jumps())
        boards.emplace_back(multiverse.arrival(jump.move), ply_of(jump.move.to.turn, multiverse.mover()) + 1);
    }
    for (const PossibleThreats::SlotNeed& each : possible.of(slot).needs) {
      const Need& need = each.need;
      const ValueSet*& values =
          known[(need.ply * 64 + need.square) << kPlaneCount | static_cast<int>(need.traits)];
      watch.tick(values == nullptr ? 1 + length(boards) / 64 : each.threat % 16 == 0 ? 1 : 0);
      if (values == nullptr) {
        values = &sets_.emplace_back(value_count(slot), [&](int value) {
          return value > 0 && need.is_met(boards[value - 1].first, boards[value - 1].second);
        });
      }
      threats_[each.threat].push_back({slot, values});
    }
  }
  // The imagined multiverse also shows threats that no real board could complete.
  std::erase_if(threats_, [](const Threat& threat) {
    return std::ranges::any_of(threat, [](const Part& part) { return part.values->empty(); });
  });
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
