#include "chess5d/turns/counter.h"

#include "chess5d/turns/enumerator.h"
#include "chess5d/turns/tally.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Counter::Methods {
 public:
  Count count(const Multiverse& multiverse, bool mid_turn, Watch& watch) {
    space_.build(multiverse, mid_turn);
    if (space_.hopeless()) return 0;
    if (space_.single() && space_.quiet()) {
      return static_cast<Count>(space_.count_steps(multiverse, space_.axes()[0])) + space_.jumps().size();
    }
    space_.find_spans(multiverse, spans_);
    constexpr int kWide = 6;
    if (length(space_.axes()) > kWide) return count_wide(multiverse, mid_turn, watch);
    return tally(multiverse, space_.most_branches(), INT64_MAX, watch).value_or(0);
  }

 private:
  std::optional<Count> tally(const Multiverse& multiverse, int most_branches, std::int64_t budget,
                             Watch& watch) {
    threats_.find(multiverse, space_, most_branches, watch);
    const TallyJob job{multiverse, space_, threats_, spans_, most_branches, budget, watch};
    const int members = std::max(threats_.count(), length(space_.axes()));
    if (members <= 64) return narrow_.count(job);
    return members <= 256 ? medium_.count(job) : wide_.count(job);
  }

  // A wide position may have a few turns that are hard to find, or far too many to count in 64 bits. Listing
  // settles the first kind and a tally of the turns with few branches the second, so they take turns.
  Count count_wide(const Multiverse& multiverse, bool mid_turn, Watch& watch) {
    Multiverse scratch = multiverse;
    enumerator_.start(scratch, mid_turn, watch);
    Count listed = 0;
    int branches = 0;
    for (std::int64_t budget = 1024;; budget *= 2) {
      for (; listed < static_cast<Count>(budget); ++listed) {
        if (!enumerator_.next()) return listed;
      }
      while (const std::optional<Count> count = tally(multiverse, branches, 16 * budget, watch)) {
        if (branches == space_.most_branches()) return *count;
        branches = std::min(2 * branches + 1, space_.most_branches());
      }
    }
  }

  TurnSpace space_;
  std::vector<Span> spans_;
  PossibleThreats threats_;
  Tally<1> narrow_;
  Tally<4> medium_;
  Tally<kAnyWords> wide_;
  Enumerator enumerator_;
};

Counter::Counter() : methods_(std::make_unique<Methods>()) {}

Counter::~Counter() = default;

Count Counter::count(const Multiverse& multiverse, bool mid_turn, Watch& watch) {
  return methods_->count(multiverse, mid_turn, watch);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
