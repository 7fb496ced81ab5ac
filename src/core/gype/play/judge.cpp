#include "gype/play/judge.h"

namespace pyboard::PYBOARD_PATH::gype {

void Judge::start(const SearchState& state) {
  state_ = &state;
  key_ = state.key();
  groundwork_ = std::make_unique<Groundwork>(state.position());
}

search::Shares Judge::shares_after(const Candidate& candidate) {
  const Position& before = state_->position();
  const SearchState child = state_->after(candidate);
  const Position& position = child.position();
  if (const std::optional<search::Shares> exact = child.exact_shares()) return *exact;
  const Move& move = candidate.move;
  Cells changed = move.rolled | Cells::of(move.from) | Cells::of(move.to);
  const std::uint64_t key = key_ ^ before.key(changed) ^ position.key(changed);
  Verdict& verdict = verdicts_[key % verdicts_.size()];
  // This work covers the wait for the verdict, which is mostly missing.
  prefetch_line(&verdict);
  const Worths worths(groundwork_->worths, position, move);
  if (verdict.key == key) return verdict.shares;

  for (const Cell die : before.racers(before.mover()) - changed)
    changed |= worths.goal(die) != groundwork_->worths.goal(die) ? Cells::of(die) : Cells();
  // To leave home may free the others from the Rule of Chaos.
  if (before.rules().chaos && kSideTables[before.mover()].home.has(move.from))
    changed |= before.dice(before.mover());
  const Prospects prospects = groundwork_->prospects.after(position, worths, changed);
  verdict = {key, GypeNetwork::shares_from(state_->network().strengths(position, worths, prospects, &dice_),
                                           position)};
  return verdict.shares;
}

}  // namespace pyboard::PYBOARD_PATH::gype
