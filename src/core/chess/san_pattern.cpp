#include "chess/san_pattern.h"

#include "base/error.h"
#include "base/text.h"
#include "chess/board_text.h"

namespace pyboard::PYBOARD_PATH::chess {

namespace {

// "=", "+", "-2" and so on. A bare sign is one step.
std::optional<int> take_distance(Scanner& in) {
  if (in.take("=")) return 0;
  const std::optional<int> sign = in.take_one_of("+-");
  if (!sign) return in.take_number();
  return in.take_number().value_or(1) * (*sign == 0 ? 1 : -1);
}

// Reads "(0T1)", "(L-1)", "(L0 T1)" or "$(L+T-2)", if one comes next. False for a malformed one.
bool take_board(Scanner& in, BoardPattern& board) {
  board.relative = in.take("$");
  board.given = in.take("(");
  if (!board.given) return !board.relative;
  in.skip(" Ll");
  if (board.relative) {
    const std::optional<int> distance = take_distance(in);
    board.negative_line = distance.value_or(0) < 0;
    if (distance) board.line_magnitude = std::abs(*distance);
  } else {
    board.negative_line = in.take_one_of("+-") == 1;
    board.line_magnitude = in.take_number();
  }
  in.skip(" ,");
  if (in.take_one_of("Tt")) {
    board.turn = board.relative ? take_distance(in) : in.take_number();
    if (!board.turn) return false;
  }
  in.skip("wb ");
  return in.take(")") && (board.line_magnitude || board.turn);
}

Piece take_piece(Scanner& in) {
  if (in.take("BR")) return Piece::kBrawn;
  if (in.take("PR")) return Piece::kPrincess;
  if (in.take("RQ")) return Piece::kRoyalQueen;
  if (in.take("CK")) return Piece::kCommonKing;
  return static_cast<Piece>(in.take_one_of(kPieceLetters.substr(1)).value_or(-1) + 1);
}

bool read(std::string_view text, SanPattern& pattern) {
  Scanner in(text.substr(0, text.find_last_not_of("+*#~!?") + 1));
  if (!take_board(in, pattern.source) || pattern.source.relative) return false;
  for (const std::string_view castling : {"O-O", "0-0", "o-o", "O-O-O", "0-0-0", "o-o-o"}) {
    if (in.rest() == castling) pattern.castling_step = castling.size() == 3 ? 2 : -2;
  }
  if (pattern.castling_step != 0) return true;

  // The target square ends the move proper, and is the only part that is never left out.
  const std::string_view rest = in.rest();
  const std::size_t last_digit = rest.find_last_of("12345678");
  if (last_digit == std::string_view::npos || last_digit == 0) return false;
  Scanner tail(rest.substr(last_digit - 1));
  const std::optional<int> file = tail.take_between('a', 'h');
  const std::optional<int> rank = tail.take_between('1', '8');
  if (!file || !rank) return false;
  pattern.to = square_at(*file, *rank);
  const bool equals_sign = tail.take("=");
  pattern.promotion = take_piece(tail);
  if (pattern.promotion == Piece::kNone && tail.rest().size() == 1) {
    pattern.promotion = piece_of_letter(tail.peek()).value_or(Piece::kNone);
    if (pattern.promotion != Piece::kNone) tail.take(tail.rest());
  }
  if (!tail.done() || (equals_sign && pattern.promotion == Piece::kNone)) return false;

  Scanner head(rest.substr(0, last_digit - 1));
  pattern.piece = take_piece(head);
  pattern.file = head.take_between('a', 'h');
  pattern.rank = head.take_between('1', '8');
  // 5d-chess-js tells two pawns apart and then adds the file, as any pawn's capture has it: "ddxe4".
  if (pattern.piece == Piece::kNone && head.peek(1) == 'x' &&
      (pattern.rank || head.peek() - 'a' == pattern.file)) {
    const std::optional<int> again = head.take_between('a', 'h');
    if (again && pattern.file.value_or(*again) != *again) return false;
    if (again) pattern.file = again;
  }
  const auto take_marks = [&] {
    while (const std::optional<int> mark = head.take_one_of(">x-")) {
      pattern.jump_marks += *mark == 0 ? 1 : 0;
      pattern.capture_mark = pattern.capture_mark || *mark == 1;
    }
  };
  take_marks();
  if (!take_board(head, pattern.target)) return false;
  take_marks();
  return head.done() && pattern.jump_marks <= 2;
}

}  // namespace

SanPattern parse_san_pattern(std::string_view text) {
  SanPattern pattern;
  if (!read(text, pattern)) {
    throw Error(Fault::kInvalidMove,
                quoted(text) + " is not a move. Write one as in Nf3 or (0T5)Qb3>>x(0T1)f7");
  }
  return pattern;
}

std::string step_san(const Board& board, Square from, Square to, Piece promotion, Bitboard rivals) {
  const Piece piece = board.piece_at(from);
  const bool changes_file = file_of(from) != file_of(to);
  const bool castles = piece == Piece::kKing && std::abs(to - from) == 2;
  if (castles && file_of(from) == 4 && !several_bits(board.royals(board.colour_at(from)))) {
    return to > from ? "O-O" : "O-O-O";
  }
  const bool captures =
      has_bit(board[kPawnStep], from) ? changes_file : has_bit(board.occupied(), to) && !castles;
  const bool shares_file = (rivals & (kFileA << file_of(from))) != 0;
  const bool shares_rank = (rivals & (kRank1 << (from & 56))) != 0;
  std::string text;
  if (piece != Piece::kPawn) text += letter_of(piece);
  if ((piece == Piece::kPawn && captures) || (rivals != 0 && (!shares_file || shares_rank)))
    text += name_of(from)[0];
  if (shares_file) text += name_of(from)[1];
  text.append(captures ? "x" : "").append(name_of(to));
  if (promotion != Piece::kNone) text += {'=', letter_of(promotion)};
  return text;
}

}  // namespace pyboard::PYBOARD_PATH::chess
