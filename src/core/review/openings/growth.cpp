#include "review/openings/growth.h"

#include "engine/engine.h"
#include "review/openings/book.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

using records::Record;

// In centipawns. A line costs so much for each turn, and then what each of its turns gives away. That counts
// several times for the side that follows the book, which chooses, and once for the other, which may err.
constexpr int kCostOfTurn = 14, kCostOfOwnLoss = 4;
// A position gets more lines in the first turns, where nothing is forced.
constexpr int kLines = 4, kFirstLines = 8, kFirstTurns = 2;
// A turn that is so far behind the best is left out, and a lead of that size needs no book.
constexpr int kMostLoss = 150, kMostLead = 500;

int sign_before(const Record& book, int node) { return book.mover_of(node) == 0 ? 1 : -1; }

int score_of(const Record& book, int node) {
  return score_in(book[node].comment, sign_before(book, node)).value_or(0);
}

// A person's words after the tag stay.
void set_score(Record& book, int node, int score) {
  std::string& comment = book[node].comment;
  const std::string tag = "[%eval " + view::score_text(score, 0, sign_before(book, node)) + "]";
  const std::size_t start = comment.find("[%eval ");
  const std::size_t end = comment.find(']', start);
  if (end == std::string::npos) {
    comment.insert(0, comment.empty() ? tag : tag + " ");
  } else {
    comment.replace(start, end + 1 - start, tag);
  }
}

struct Prospect {
  int node;
  std::array<int, 2> costs;  // by the seat that follows the book
};

std::vector<Prospect> likeliest_leaves(const Record& book, std::size_t count) {
  std::vector<Prospect> leaves;
  for (std::vector<Prospect> waiting = {{0, {}}}; !waiting.empty();) {
    const Prospect here = waiting.back();
    waiting.pop_back();
    const records::Node& node = book[here.node];
    if (node.variations.empty() && !node.ending && std::abs(score_of(book, here.node)) < kMostLead)
      leaves.push_back(here);
    int best = -kMostBookScore;
    for (const int turn : node.variations) best = std::max(best, score_of(book, turn));
    for (const int turn : node.variations) {
      Prospect& next = waiting.emplace_back(Prospect{turn, here.costs});
      for (int seat = 0; seat < 2; ++seat)
        next.costs[seat] +=
            kCostOfTurn + (best - score_of(book, turn)) * (node.ply % 2 == seat ? kCostOfOwnLoss : 1);
    }
  }
  std::ranges::stable_sort(leaves, {}, [](const Prospect& leaf) { return std::ranges::min(leaf.costs); });
  leaves.resize(std::min(leaves.size(), count));
  return leaves;
}

void back_up(Record& book, int node) {
  for (; node != records::kNoNode; node = book[node].parent) {
    std::vector<int> turns = book[node].variations;
    std::ranges::stable_sort(turns, std::greater(), [&](int turn) { return score_of(book, turn); });
    book.arrange(node, turns);
    if (node != 0 && !turns.empty()) set_score(book, node, -score_of(book, turns[0]));
  }
}

void add_lines(Record& book, int node, const std::vector<SearchLine>& lines, Control& control) {
  if (lines.empty())
    book.end_at(node, {view::result_text(2, book.position_at(node).verdict(control).winner)});
  for (const SearchLine& line : lines) {
    if (line.score >= lines[0].score - kMostLoss)
      set_score(book, book.append(node, line.turns[0]),
                std::clamp(line.score, -kMostBookScore, kMostBookScore));
  }
  back_up(book, node);
}

}  // namespace

Record new_book(const Game& start) {
  if (start.has_dice())
    throw Error(Fault::kArgument, "a game with dice leaves any book at once: choose chess5d or chess");
  if (start.mid_turn()) throw Error(Fault::kArgument, "a book cannot start in the middle of a turn");
  Record book(start.without_history());
  book.set_header(kBookHeader, std::string(kBookVersion));
  return book;
}

int count_book_positions(const Record& book) {
  check_book_version(book);
  if (book.headers().get(kBookHeader) != kBookVersion || book.start().has_dice())
    throw Error(Fault::kArgument, "it is not a book that 'pyboard book' has made");
  int count = 0;
  for (std::vector<int> waiting = {0}; !waiting.empty();) {
    const records::Node& node = book[waiting.back()];
    waiting.pop_back();
    count += node.variations.empty() && !node.ending ? 0 : 1;
    waiting.insert(waiting.end(), node.variations.begin(), node.variations.end());
  }
  return count;
}

Record grown_book(Record book, int more, std::uint64_t nodes, int threads, Control& control) {
  const std::vector<Prospect> leaves = likeliest_leaves(book, static_cast<std::size_t>(std::max(more, 0)));
  std::vector<std::unique_ptr<Game>> games;
  games.reserve(leaves.size());
  for (const Prospect& leaf : leaves) games.push_back(book.position_at(leaf.node).clone());
  std::vector<SearchReport> reports(leaves.size());
  std::atomic<std::size_t> next = 0;
  Crew(threads).run(control, [&](int /*member*/) {
    Engine engine;
    for (std::size_t index = next++; index < games.size(); index = next++) {
      SearchOptions options;
      options.nodes = nodes;
      options.multipv = games[index]->turns_played() < kFirstTurns ? kFirstLines : kLines;
      engine.clear();
      reports[index] = engine.search(*games[index], options, control);
      if (control.should_stop()) throw Error(Fault::kStopped, "stopped before the book had grown");
    }
  });
  for (std::size_t index = 0; index < leaves.size(); ++index)
    add_lines(book, leaves[index].node, reports[index].lines, control);
  return book;
}

}  // namespace pyboard::review
