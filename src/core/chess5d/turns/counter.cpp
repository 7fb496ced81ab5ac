#include "chess5d/turns/counter.h"

#include "chess5d/turns/census.h"
#include "chess5d/turns/tally.h"
#include "chess5d/turns/turn_lister.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Whether `work` more units of listing brought `listed` to the end, or to `enough`.
bool list_for(std::uint64_t work, TurnLister& lister, Count& listed, Count enough, Watch& watch) {
  for (const std::uint64_t until = watch.work() + work; listed < enough; ++listed) {
    if (watch.work() >= until) return false;
    const std::optional<bool> found = lister.next_within(static_cast<std::int64_t>(until - watch.work()));
    if (found != true) return found.has_value();
  }
  return true;
}

}  // namespace

class Counter::Methods {
 public:
  // It may stop at `enough`. Where that is the largest Count, that or an error stands for any more.
  PYBOARD_INLINE Count count(const Multiverse& multiverse, bool mid_turn, Count enough, Watch& watch,
                             Team* team) {
    space_.build(multiverse, mid_turn);
    if (space_.hopeless()) return 0;
    if (space_.single() && space_.quiet()) {
      return static_cast<Count>(space_.count_steps(multiverse, space_.axes()[0])) + space_.jumps().size();
    }
    space_.find_spans(multiverse, spans_);
    if (length(space_.axes()) <= kNarrow) {
      if (const auto count = tally(multiverse, space_.most_branches(), kQuickTally, watch)) return *count;
    }
    return count_tangled(multiverse, mid_turn, enough, watch, team);
  }

 private:
  static constexpr int kNarrow = 6, kWide = 12;  // axes
  static constexpr std::int64_t kQuickTally = 4096;

  std::optional<Count> tally(const Multiverse& multiverse, int most_branches, std::int64_t budget,
                             Watch& watch) {
    threats_.find(multiverse, space_, most_branches, watch);
    const TallyJob job{multiverse, space_, threats_, spans_, most_branches, budget, watch};
    const int members = std::max(threats_.count(), length(space_.axes()));
    if (members <= 64) return narrow_.count(job);
    return members <= 256 ? medium_.count(job) : wide_.count(job);
  }

  // No one method suits every tangled position, so they take turns, each with more to spend than the last
  // time. Listing suits a few turns among many that fail late. A census of some turns shows that there are
  // enough, and one of all is the usual answer. The tally suits many boards that have little to do with each
  // other.
  PYBOARD_NOINLINE Count count_tangled(const Multiverse& multiverse, bool mid_turn, Count enough,
                                       Watch& watch, Team* team) {
    const std::uint64_t started = watch.work();
    const bool wide = length(space_.axes()) > kWide;
    TurnLister lister(multiverse, mid_turn, watch);
    Count listed = 0;
    int branches = wide ? 0 : space_.most_branches();
    bool census_fits = true;
    double last_part = 0;
    for (std::size_t cells = 1024;;) {
      // Listing takes a unit or two of work a turn. It gets most of the time once that would be enough.
      const std::uint64_t spent = watch.work() - started;
      const std::uint64_t ample = 16 * (spent + 8192);
      if (list_for(enough <= ample ? ample : 8192 + spent / 16, lister, listed, enough, watch)) return listed;

      std::optional<Census::Result> found;
      if (wide || !census_fits) {
        const auto budget = kQuickTally + static_cast<std::int64_t>(census_fits ? spent / 16 : spent);
        if (const auto count = tally(multiverse, branches, budget, watch)) found = {*count, true};
      }
      if (!found && census_fits) {
        found = Census(multiverse, space_, branches, watch, team).count(cells);
        census_fits = found.has_value();
      }
      if (!found) continue;
      if (found->at_least >= enough) return enough;
      if (branches < space_.most_branches()) {
        branches = std::min(2 * branches + 1, space_.most_branches());
      } else if (found->exact) {
        return found->at_least;
      } else {
        // A larger part is worth a try only if it would reach enough, should it grow as the last one did.
        const auto part = static_cast<double>(found->at_least);
        const double growth = last_part > 0 ? part / last_part : 128;
        const bool hopeful = wide || enough <= UINT32_MAX || part * growth > static_cast<double>(enough);
        last_part = part;
        cells = hopeful ? 8 * cells : SIZE_MAX;
      }
    }
  }

  TurnSpace space_;
  std::vector<Span> spans_;
  PossibleThreats threats_;
  Tally<1> narrow_;
  Tally<4> medium_;
  Tally<kAnyWords> wide_;
};

Counter::Counter() : methods_(std::make_unique<Methods>()) {}

Counter::~Counter() = default;

Count Counter::count(const Multiverse& multiverse, bool mid_turn, Watch& watch, Team* team) {
  const Count count = methods_->count(multiverse, mid_turn, UINT64_MAX, watch, team);
  if (count == UINT64_MAX) throw_count_overflow();
  return count;
}

Count Counter::count_up_to(Count limit, const Multiverse& multiverse, bool mid_turn, Watch& watch) {
  try {
    return std::min(limit, methods_->count(multiverse, mid_turn, limit, watch, nullptr));
  } catch (const Error& error) {
    if (error.fault() != Fault::kLimit) throw;
    return limit;
  }
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
