// The questions about a 5D game that can take long. Each works on a copy of the boards.
#include "chess5d/checked_game.h"
#include "chess5d/play/node.h"
#include "chess5d/turns/random_order.h"
#include "chess5d/walker.h"
#include "search/deepening.h"
#include "search/perft.h"
#include "search/skill.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

class Stream final : public TurnStream {
 public:
  Stream(Multiverse multiverse, bool mid_turn) : multiverse_(std::move(multiverse)) {
    turns_.start(multiverse_, mid_turn, watch_);
  }

  std::optional<std::string> next(Control& control) override {
    if (broken_) Watch::throw_stopped();
    watch_ = Watch(control);
    // A stop leaves the enumerator between two states.
    broken_ = true;
    ended_ = ended_ || !turns_.next();
    broken_ = false;
    return ended_ ? std::nullopt : std::optional(to_text(turns_.moves()));
  }

 private:
  Multiverse multiverse_;
  Watch watch_;
  Enumerator turns_;
  bool ended_ = false, broken_ = false;
};

SearchReport first_turn(Multiverse multiverse, bool mid_turn, Watch watch, MoveOrder* order) {
  Enumerator turns;
  turns.start(multiverse, mid_turn, watch, order);
  if (!turns.next()) return {};
  return {1, 1, 0, {{{to_text(turns.moves())}}}};
}

SearchReport random_turn(const Multiverse& multiverse, bool mid_turn, std::uint64_t seed, Control& control) {
  constexpr int kPatience = 20'000;
  RandomOrder order(seed);
  try {
    return first_turn(multiverse, mid_turn, Watch::with_allowance(kPatience), &order);
  } catch (const Error&) {
    // Random choices can lead into a long dead end, which the enumerator's own order avoids.
    return first_turn(multiverse, mid_turn, Watch([&] { return control.should_stop() && control.aborted(); }),
                      nullptr);
  }
}

}  // namespace

Verdict Game5d::verdict(Control& control) const {
  Multiverse multiverse = at_start_of_turn();
  const bool check = is_in_check(multiverse);
  Watch watch(control);
  if (Enumerator().has_turn(multiverse, false, watch))
    return {check ? Status::kCheck : Status::kNone, kNoSeat, {}};
  return check ? Verdict{Status::kCheckmate, Seat(!multiverse.mover()), "checkmate"}
               : Verdict{Status::kStalemate, kNoSeat, "stalemate"};
}

bool Game5d::is_softmate(Control& control) const {
  Multiverse multiverse = at_start_of_turn();
  Watch watch(control);
  Enumerator turns;
  return is_in_check(multiverse) && !turns.has_forward_turn(multiverse, watch) &&
         turns.has_turn(multiverse, false, watch);
}

std::unique_ptr<TurnStream> Game5d::turns() const {
  return std::make_unique<Stream>(multiverse_, mid_turn());
}

PerftResult Game5d::perft(const PerftOptions& options, Control& control) const {
  reject_rolls(options);
  return search::perft(Walker(multiverse_, mid_turn()), options, control);
}

SearchReport Game5d::search(const SearchOptions& options, const SearchResources& resources, Control& control,
                            const SearchListener& listener) const {
  std::vector<Node::Turn> only;
  only.reserve(options.only.size());
  for (const std::string& turn : options.only) only.push_back(parse_turn(turn));
  if (options.player == Player::kRandom && only.empty())
    return random_turn(multiverse_, mid_turn(), combine(options.seed, key()), control);
  return search::search_with_skill(options, key(), listener,
                                   [&](const SearchOptions& strong, const SearchListener& heard) {
                                     return search::search_by_deepening(Node(multiverse_, mid_turn()), strong,
                                                                        only, resources, control, heard);
                                   });
}

std::vector<double> Game5d::evaluation_terms() const { return chess5d::evaluation_terms(multiverse_); }

}  // namespace pyboard::PYBOARD_PATH::chess5d
