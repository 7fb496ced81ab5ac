#include "review/openings/book.h"

#include "base/random.h"
#include "base/text.h"
#include "records/pgn/reader.h"
#include "review/judgement.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

bool is_marked_bad(const records::Node& node) {
  return std::ranges::any_of(node.nags, [](int nag) { return grade_with_nag(nag) != Grade::kNone; });
}

}  // namespace

std::optional<int> score_in(std::string_view comment, int sign) {
  constexpr std::string_view kOpening = "[%eval ";
  const std::size_t start = comment.find(kOpening);
  if (start == std::string_view::npos) return std::nullopt;
  Scanner scanner(comment.substr(start + kOpening.size()));
  const bool is_mate = scanner.take("#");
  if (scanner.take("-")) sign = -sign;
  scanner.take("+");
  const std::optional<int> pawns = scanner.take_number();
  if (!pawns) return std::nullopt;
  if (is_mate) return *pawns == 0 ? kMostBookScore : sign * kMostBookScore;
  int score = 100 * std::min(*pawns, kMostBookScore);
  if (scanner.take(".")) {
    for (const int unit : {10, 1}) score += unit * scanner.take_between('0', '9').value_or(0);
  }
  return sign * std::min(score, kMostBookScore);
}

void check_book_version(const records::Record& tree) {
  const std::string_view version = tree.headers().get(kBookHeader);
  if (whole_number(version) && version != kBookVersion)
    throw Error(Fault::kArgument,
                "the book's version " + quoted(version) + " is unknown to this one: upgrade pyboard");
}

const Book& Book::built_in() {
  static const Book book = [] {
    Book both;
    for (const std::string_view file : {built_in_turn_zero_book(), built_in_standard_book()}) {
      records::Reader reader(file, {});
      while (const std::optional<records::ReadGame> read = reader.next()) {
        if (read->error) throw Error(Fault::kArgument, "a built-in book is damaged: " + read->error->cause);
        both.add(*read->record);
      }
    }
    return both;
  }();
  return book;
}

void Book::add(const records::Record& tree) {
  check_book_version(tree);
  for (std::vector<int> waiting = {0}; !waiting.empty();) {
    const records::Node& node = tree[waiting.back()];
    const Game& game = tree.position_at(waiting.back());
    waiting.pop_back();
    for (const int child : node.variations) {
      const std::string turn(game.without_rolls(tree[child].move));
      if (!tree[child].variations.empty()) waiting.push_back(child);
      if (turn == kNullMove || is_marked_bad(tree[child])) continue;
      std::vector<BookTurn>& known = turns_[game.key()];
      if (std::ranges::count(known, turn, &BookTurn::turn) > 0) continue;
      const int score = score_in(tree[child].comment, view::score_sign(game)).value_or(0);
      known.insert(std::ranges::upper_bound(known, score, std::greater(), &BookTurn::score), {turn, score});
    }
  }
}

std::span<const BookTurn> Book::turns_at(const Game& game) const {
  const auto found = game.mid_turn() ? turns_.end() : turns_.find(game.key());
  return found == turns_.end() ? std::span<const BookTurn>() : found->second;
}

std::optional<SearchReport> Book::answer(const Game& game, const SearchOptions& options) const {
  // In centipawns, at full strength and for each level below it.
  constexpr int kMargin = 10, kMarginByLevel = 5;
  // What the lowest level remembers. Each level adds a turn.
  constexpr int kLeastTurns = 4;
  const std::span<const BookTurn> turns = turns_at(game);
  const bool is_forgotten = options.skill < kFullSkill && game.turns_played() >= kLeastTurns + options.skill;
  if (turns.empty() || is_forgotten || options.mate || options.multipv > 1 || !options.only.empty() ||
      options.player != Player::kSearch)
    return std::nullopt;
  const int least =
      turns[0].score - kMargin - kMarginByLevel * (kFullSkill - std::clamp(options.skill, 0, kFullSkill));
  const auto choices =
      std::ranges::count_if(turns, [&](const BookTurn& each) { return each.score >= least; });
  const BookTurn& chosen = turns[Random(combine(options.seed, game.key())).below(static_cast<int>(choices))];
  return SearchReport{.lines = {{{chosen.turn}, chosen.score}}};
}

}  // namespace pyboard::review
