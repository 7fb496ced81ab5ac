#include "review/openings/merger.h"

#include "base/text.h"
#include "review/openings/book.h"
#include "review/tag_text.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

using records::Record;

constexpr std::string_view kGamesTag = "games";

// Each seat's, in thousandths, or none where the game has no result.
std::vector<int> points_of(const Record& game) {
  std::string result(game.headers().get("Result"));
  if (!records::is_result(result)) {
    // Many 5D files end in mate and give no result.
    const Game& end = game.position_at(game.end_of(0));
    const Verdict verdict = view::timely_verdict(end).value_or(Verdict());
    if (!verdict.rule.empty()) result = view::result_text(end.seats(), verdict.winner);
  }
  std::vector<int> points;
  for (const std::string_view share : fields(result, '-')) {
    const std::vector<std::string_view> parts = fields(share, '/');
    const int above = whole_number(parts[0]).value_or(2);
    const int below = parts.size() > 1 ? whole_number(parts[1]).value_or(0) : 1;
    if (above > 1 || below == 0) return {};
    points.push_back(1000 * above / below);
  }
  return length(points) == game.start().seats() ? points : std::vector<int>();
}

}  // namespace

bool Merger::is_tree(const Record& record) {
  return TagText::find(kGamesTag, record[0].comment, "count") || record.headers().has(kBookHeader);
}

void Merger::add(const Record& game) {
  const Game& start = game.start();
  const std::vector<std::string> seats = start.seat_names();
  const auto own = std::ranges::find_if(
      seats, [&](const std::string& seat) { return equal_but_for_case(game.headers().get(seat), player_); });
  if (!player_.empty() && own == seats.end()) return;
  const auto [place, is_new] =
      by_start_.try_emplace(std::string(start.name()) + start.start(), trees_.size());
  if (is_new) trees_.push_back({Record(start.clone()), {Count()}});
  Tree& tree = trees_[place->second];
  const std::vector<int> points = points_of(game);
  const auto count = [&](int node) {
    const Seat maker = tree.record.mover_of(node);
    const Seat scorer = player_.empty() ? maker : Seat(own - seats.begin());
    tree.counts.resize(std::max(tree.counts.size(), static_cast<std::size_t>(node) + 1));
    Count& sums = tree.counts[node];
    ++sums.games;
    sums.by_player += !player_.empty() && node != 0 && maker == scorer ? 1 : 0;
    sums.decided += points.empty() ? 0 : 1;
    sums.points += points.empty() ? 0 : points[scorer];
    return node;
  };
  int node = count(0);
  for (const int turn : game.line_after(0)) node = count(tree.record.add_variation(node, game[turn].move));
}

std::string Merger::comment_for(const Tree& tree, int node) const {
  const auto& [games, by_player, decided, points] = tree.counts[node];
  TagText tag(kGamesTag);
  tag.add("count", games);
  tag.add("own", by_player);
  tag.add("decided", decided);
  tag.add("points", points);
  // The rest of a single game has nothing new to say.
  if (node != 0 && tree.counts[tree.record[node].parent].games == 1) return tag.whole();
  std::string words = std::to_string(games) + (games == 1 ? " game" : " games");
  if (by_player > 0) words += ", " + std::to_string(by_player) + " played by " + player_;
  const std::string scorer =
      player_.empty() ? tree.record.start().seat_names()[tree.record.mover_of(node)] : player_;
  if (decided > 0) words += ", " + percent_text(points / decided) + " for " + scorer;
  return tag.whole() + " " + words + ".";
}

std::vector<Record> Merger::trees() const {
  std::vector<const Tree*> order;
  order.reserve(trees_.size());
  for (const Tree& tree : trees_) order.push_back(&tree);
  std::ranges::stable_sort(order, std::greater(), [](const Tree* tree) { return tree->counts[0].games; });
  std::vector<Record> records;
  for (const Tree* tree : order) {
    Record& record = records.emplace_back(tree->record.copy());
    record.set_header("Event", player_.empty() ? "Merged games" : "Merged games of " + player_);
    for (int node = 0; node < length(tree->counts); ++node) {
      record[node].comment = comment_for(*tree, node);
      std::vector<int> turns = record[node].variations;
      std::ranges::stable_sort(turns, std::greater(), [&](int turn) { return tree->counts[turn].games; });
      if (turns != record[node].variations) record.arrange(node, turns);
    }
  }
  return records;
}

}  // namespace pyboard::review
