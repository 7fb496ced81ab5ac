#include "chess/board_text.h"

#include "base/error.h"
#include "base/text.h"

namespace pyboard::PYBOARD_PATH::chess {

namespace {

[[noreturn]] void reject(const std::string& cause) { throw Error(Fault::kPosition, cause); }

[[noreturn]] void reject_size() { throw Error(Fault::kLimit, "the board is past the limit of 8x8"); }

// Returns the width of the rank.
int parse_rank(std::string_view text, int rank, Board& board) {
  Scanner in(text);
  int file = 0;
  while (!in.done()) {
    if (const std::optional<int> gap = in.take_number()) {
      if (*gap == 0) reject("rank " + std::to_string(rank + 1) + " has a run of 0 empty squares");
      file += *gap;
    } else {
      const std::string_view letter = in.rest().substr(0, 1);
      const std::optional<Piece> piece = piece_of_letter(letter[0]);
      if (!piece) reject(quoted(letter) + " is not a piece");
      in.take(letter);
      const bool unmoved = in.take("*");
      if (unmoved && std::string_view("PWRK").find(letter_of(*piece)) == std::string_view::npos) {
        reject("'*' follows " + quoted(letter) + ", but only P, W, R and K can be marked unmoved");
      }
      if (file < 8) board.put(square_at(file, rank), is_lower(letter[0]) ? kBlack : kWhite, *piece, unmoved);
      ++file;
    }
    if (file > 8) reject_size();
  }
  return file;
}

}  // namespace

std::optional<Piece> piece_of_letter(char letter) {
  const std::size_t kind = kPieceLetters.find(to_upper(letter), 1);
  if (kind == std::string_view::npos) return std::nullopt;
  return static_cast<Piece>(kind);
}

std::string_view name_of(Piece piece) {
  constexpr std::array<std::string_view, kPieceKinds> kNames = {
      "nothing", "pawn",     "brawn", "knight",      "bishop", "rook",       "unicorn",
      "dragon",  "princess", "queen", "royal queen", "king",   "common king"};
  return kNames[static_cast<std::size_t>(piece)];
}

SizedBoard parse_ranks(std::string_view text) {
  if (std::ranges::count(text, '/') >= 8) reject_size();
  const std::vector<std::string_view> ranks = fields(text, '/');
  SizedBoard result;
  result.height = length(ranks);
  for (int rank = result.height - 1; rank >= 0; --rank) {
    const int width = parse_rank(ranks[result.height - 1 - rank], rank, result.board);
    const std::string which = "rank " + std::to_string(rank + 1);
    if (width == 0) reject(which + " has no squares");
    if (result.width != 0 && width != result.width) {
      reject(which + " has " + std::to_string(width) + " squares, but the top rank has " +
             std::to_string(result.width));
    }
    result.width = width;
  }
  return result;
}

char letter_at(const Board& board, Square square) {
  const char letter = letter_of(board.piece_at(square));
  return board.colour_at(square) == kBlack ? to_lower(letter) : letter;
}

std::string square_letters(const Board& board) {
  std::string letters;
  for (Square square{0}; square < 64; ++square) letters += letter_at(board, square);
  return letters;
}

std::string ranks_text(const Board& board, const Geometry& geometry, bool with_unmoved_marks) {
  std::string text;
  for (int rank = geometry.height - 1; rank >= 0; --rank) {
    for (int file = 0; file < geometry.width; ++file) {
      const Square square = square_at(file, rank);
      if (has_bit(board.occupied(), square)) {
        text += letter_at(board, square);
        if (with_unmoved_marks && has_bit(board[kUnmoved], square)) text += '*';
      } else if (!text.empty() && is_digit(text.back())) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string board_diagram(const Board& board, const Geometry& geometry) {
  std::string text;
  for (int rank = geometry.height - 1; rank >= 0; --rank) {
    text += static_cast<char>('1' + rank);
    for (int file = 0; file < geometry.width; ++file) text += {' ', letter_at(board, square_at(file, rank))};
    text += '\n';
  }
  text += ' ';
  for (int file = 0; file < geometry.width; ++file) text += {' ', static_cast<char>('a' + file)};
  return text + '\n';
}

}  // namespace pyboard::PYBOARD_PATH::chess
