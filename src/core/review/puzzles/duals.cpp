#include "review/puzzles/duals.h"

#include "records/turns.h"
#include "review/puzzles/keys.h"

namespace pyboard::review {

namespace {

class DualFinder {
 public:
  DualFinder(const Game& game, const SearchOptions& limits, Engine& engine, Control& control)
      : start_(game), questions_(engine, control, limits), control_(control) {}

  // `attack` mates within `turns`. Returns whether every defence has been looked at.
  bool follow(const Game& game, const std::string& attack, int turns) {
    if (turns == 1 || game.has_dice()) return true;
    const std::unique_ptr<Game> after = game.after(attack);
    const std::unique_ptr<TurnStream> defences = after->turns();
    while (const std::optional<std::string> defence = defences->next(control_)) {
      line_.insert(line_.end(), {attack, *defence});
      if (!look_at(*after->after(*defence), turns - 1)) return false;
      line_.resize(line_.size() - 2);
    }
    return true;
  }

  const std::vector<JsonOut>& duals() const { return duals_; }

 private:
  static constexpr std::size_t kMostDuals = 100, kMostListedTurns = 20;

  // After a poor defence many turns would mate in time, so only the quickest count.
  bool look_at(const Game& game, int turns) {
    const SearchReport quickest = questions_.shortest(game, turns);
    if (!quickest.shortest) return false;
    const int needed = quickest.lines[0].mate;
    const SearchReport all = questions_.keys(game, needed);
    if (!all.complete) return false;
    if (questions_.is_one_idea(game, all.lines)) return follow(game, all.lines[0].turns[0], needed);
    if (duals_.size() == kMostDuals) return false;
    add_dual(game, all.lines);
    return std::ranges::all_of(all.lines,
                               [&](const SearchLine& line) { return follow(game, line.turns[0], needed); });
  }

  void add_dual(const Game& game, std::span<const SearchLine> mates) {
    const auto listed = mates.first(std::min(mates.size(), kMostListedTurns));
    const auto spelled = [&](const SearchLine& line) {
      return records::play_and_spell(*game.clone(), line.turns[0]);
    };
    duals_.push_back(JsonOut::object(
        {{"after", line_},
         {"after_san", records::spell_line(start_, line_)},
         {"mate", mates[0].mate},
         {"count", mates.size()},
         {"turns", JsonOut::list_of(listed, [](const SearchLine& line) { return line.turns[0]; })},
         {"san", JsonOut::list_of(listed, spelled)}}));
  }

  const Game& start_;
  MateQuestions questions_;
  Control& control_;
  std::vector<std::string> line_;
  std::vector<JsonOut> duals_;
};

}  // namespace

JsonOut find_duals(const Game& game, const std::vector<std::string>& keys, int turns,
                   const SearchOptions& limits, Engine& engine, Control& control) {
  DualFinder finder(game, limits, engine, control);
  const bool is_complete =
      std::ranges::all_of(keys, [&](const std::string& key) { return finder.follow(game, key, turns); });
  return JsonOut::object({{"duals", finder.duals()}, {"complete", is_complete}});
}

}  // namespace pyboard::review
