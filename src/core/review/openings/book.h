// An opening book: trees of turns with the engine's scores, looked up by position.
#pragma once

#include <unordered_map>

#include "records/record.h"

namespace pyboard::review {

// The header of a book that was grown here. Its value is the version.
inline constexpr std::string_view kBookHeader = "Book", kBookVersion = "1";
// A book's scores stop here, where the game is decided.
inline constexpr int kMostBookScore = 2000;

struct BookTurn {
  std::string turn;
  int score;  // the mover's
};

class PYBOARD_EXPORT Book {
 public:
  static const Book& built_in();

  // Any game will do. A turn with no [%eval] counts as level, and one that is marked as bad is left out.
  void add(const records::Record& tree);
  bool empty() const { return turns_.empty(); }

  // The best first.
  std::span<const BookTurn> turns_at(const Game& game) const;
  // In place of a search that wants only a turn to play. The seed chooses among those that are nearly the
  // best, and a lower skill has a wider choice and a shorter memory.
  std::optional<SearchReport> answer(const Game& game, const SearchOptions& options) const;

 private:
  std::unordered_map<std::uint64_t, std::vector<BookTurn>> turns_;
};

// Throws for a book of a later version.
void check_book_version(const records::Record& tree);
// For the seat that made the turn, from the [%eval] in its comment. `sign` is view::score_sign before it.
std::optional<int> score_in(std::string_view comment, int sign);

// The bytes of the files in books/.
std::string_view built_in_turn_zero_book();
std::string_view built_in_standard_book();

}  // namespace pyboard::review
