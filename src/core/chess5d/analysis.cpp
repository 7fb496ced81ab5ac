// The questions about a 5D game's turns that can take long. Each works on a copy of the boards.
#include "chess5d/checked_game.h"
#include "chess5d/rules/referee.h"
#include "chess5d/turns/turn_lister.h"
#include "chess5d/walker.h"
#include "search/perft.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

class Stream final : public TurnStream {
 public:
  Stream(Multiverse multiverse, bool mid_turn) : turns_(std::move(multiverse), mid_turn, watch_) {}

  std::optional<std::string> next(Control& control) override {
    if (broken_) Watch::throw_stopped();
    watch_ = Watch(control);
    // A stop leaves the enumerator between two states.
    broken_ = true;
    const bool found = turns_.next();
    broken_ = false;
    return found ? std::optional(to_text(turns_.moves())) : std::nullopt;
  }

 private:
  Watch watch_;
  TurnLister turns_;
  bool broken_ = false;
};

}  // namespace

Verdict Game5d::verdict(Control& control) const {
  Multiverse multiverse = at_start_of_turn();
  const bool check = is_in_check(multiverse);
  Watch watch(control);
  if (TurnFinder().has_turn(multiverse, false, watch))
    return {check ? Status::kCheck : Status::kNone, kNoSeat, {}};
  return check ? Verdict{Status::kCheckmate, Seat(!multiverse.mover()), "checkmate"}
               : Verdict{Status::kStalemate, kNoSeat, "stalemate"};
}

bool Game5d::is_softmate(Control& control) const {
  Multiverse multiverse = at_start_of_turn();
  Watch watch(control);
  TurnFinder turns;
  return is_in_check(multiverse) && !turns.has_forward_turn(multiverse, watch) &&
         turns.has_turn(multiverse, false, watch);
}

std::vector<Move> Game5d::viable_moves(Control& control) const {
  Multiverse multiverse = multiverse_;
  Watch watch(control);
  TurnFinder turns;
  std::vector<Move> viable = moves();
  std::erase_if(viable, [&](const Move& move) {
    if (!limit_passed(multiverse, move).empty()) return true;
    watch.tick();
    const bool branched = multiverse.play_unchecked(move);
    const bool ends = turns.has_turn(multiverse, true, watch);
    multiverse.undo(move, branched);
    return !ends;
  });
  return viable;
}

Count Game5d::count_turns(Count limit, Control& control) const {
  Watch watch(control);
  return Counter().count_up_to(limit, multiverse_, mid_turn(), watch);
}

std::unique_ptr<TurnStream> Game5d::turns() const {
  return std::make_unique<Stream>(multiverse_, mid_turn());
}

PerftResult Game5d::perft(const PerftOptions& options, Control& control) const {
  reject_rolls(options);
  return search::perft(Walker(multiverse_, mid_turn()), options, control);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
