#include "review/puzzles/keys.h"

#include "base/text.h"

namespace pyboard::review {

namespace {

std::vector<std::string_view> shared_moves(const std::vector<SearchLine>& keys) {
  std::vector<std::string_view> shared = split(keys[0].turns[0]);
  for (const SearchLine& key : keys) {
    const std::vector<std::string_view> moves = split(key.turns[0]);
    std::erase_if(shared, [&](std::string_view move) { return std::ranges::count(moves, move) == 0; });
  }
  return shared;
}

}  // namespace

MateQuestions::MateQuestions(Engine& engine, Control& control, const SearchOptions& limits)
    : engine_(engine),
      control_(control),
      nodes_left_(limits.nodes.value_or(UINT64_MAX)),
      seconds_(limits.movetime) {
  control.start_clock();
}

bool MateQuestions::is_spent() const {
  return nodes_left_ == 0 || (seconds_ && control_.seconds_on_clock() >= *seconds_);
}

SearchReport MateQuestions::ask(const Game& game, int turns, SearchOptions options) {
  if (is_spent()) return {};
  options.mate = std::min(turns, kMaxDepth);
  options.nodes = std::min(options.nodes.value_or(nodes_left_), nodes_left_);
  options.movetime = seconds_;
  SearchReport report = engine_.search(game, options, control_);
  if (control_.should_stop()) throw Error(Fault::kStopped, "stopped before the mates were known");
  // Even a question that needs no node takes time.
  nodes_left_ -= std::min(nodes_left_, report.nodes + 1);
  return report;
}

SearchReport MateQuestions::keys(const Game& game, int turns, std::vector<std::string> only) {
  SearchOptions options;
  options.every_mate = true;
  options.only = std::move(only);
  return ask(game, turns, std::move(options));
}

SearchReport MateQuestions::keys_if_alike(const Game& game, int turns) {
  constexpr std::uint64_t kFirstNodes = 4000, kGrowth = 8;
  SearchOptions options;
  options.every_mate = true;
  for (std::uint64_t nodes = kFirstNodes;; nodes = std::min(nodes, UINT64_MAX / kGrowth) * kGrowth) {
    options.nodes = nodes;
    const bool is_last = nodes >= nodes_left_;
    SearchReport report = ask(game, turns, options);
    if (report.complete || is_last || is_spent() ||
        (!report.lines.empty() && shared_moves(report.lines).empty()))
      return report;
  }
}

bool MateQuestions::is_one_idea(const Game& game, const std::vector<SearchLine>& keys) {
  // Many moves on a board that does not matter still spoil a mate, as most jumps to the past do.
  constexpr std::size_t kFinishesForEachKey = 4;
  if (keys.size() == 1) return true;
  const std::vector<std::string_view> shared = shared_moves(keys);
  if (shared.empty()) return false;
  if (std::ranges::any_of(keys,
                          [&](const SearchLine& key) { return split(key.turns[0]).size() == shared.size(); }))
    return true;
  const std::unique_ptr<Game> begun = game.clone();
  for (const std::string_view move : shared) {
    if (!begun->why_not(move).empty()) return false;
    begun->push(move);
  }
  const std::size_t most = kFinishesForEachKey * keys.size();
  return begun->count_turns(most + 1, control_) <= most;
}

// The solver's own defence meets the longest mate that it found, but a shorter one may have gone unseen.
std::string MateQuestions::best_defence(const Game& game, const SearchLine& mate) {
  const std::unique_ptr<Game> after = game.after(mate.turns[0]);
  const auto holds_out = [&](const std::string& defence) {
    return mate.mate == 2 || shortest(*after->after(defence), mate.mate - 2).verdict == MateVerdict::kRefuted;
  };
  if (holds_out(mate.turns[1])) return mate.turns[1];
  const std::unique_ptr<TurnStream> defences = after->turns();
  while (const std::optional<std::string> defence = is_spent() ? std::nullopt : defences->next(control_)) {
    if (holds_out(*defence)) return *defence;
  }
  return mate.turns[1];
}

}  // namespace pyboard::review
