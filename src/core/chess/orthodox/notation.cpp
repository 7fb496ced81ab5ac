#include "chess/orthodox/notation.h"

#include "base/error.h"
#include "base/text.h"
#include "chess/board_text.h"
#include "chess/san_pattern.h"

namespace pyboard::PYBOARD_PATH::chess {

namespace {

constexpr std::string_view kStartFen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
constexpr std::string_view kCastlingLetters = "KQkq";
constexpr std::array<Square, 4> kCastlingRooks = {Square(7), Square(0), Square(63), Square(56)};

[[noreturn]] void reject(std::string_view token, const std::string& cause) {
  throw Error(Fault::kPosition, quoted(token) + ": " + cause);
}

Board parse_pieces(std::string_view text) {
  if (text.find_first_not_of("pnbrqkPNBRQK12345678/") != std::string_view::npos) {
    reject(text, "a FEN's ranks hold only the six orthodox pieces and runs of 1 to 8");
  }
  auto [board, width, height] = parse_ranks(text);
  if (width != 8 || height != 8) reject(text, "the board is not 8x8");
  if (count_bits(board.royals(kWhite)) != 1 || count_bits(board.royals(kBlack)) != 1)
    reject(text, "each side needs one king");
  if ((board[kPawnStep] & (kRank1 | kRank1 << 56)) != 0)
    reject(text, "a pawn stands on the first or last rank");
  for (const Square pawn :
       Squares{board[kPawnStep] & ((board[kWhite] & kRank1 << 8) | (board[kBlack] & kRank1 << 48))}) {
    board.put(pawn, board.colour_at(pawn), Piece::kPawn, true);
  }
  return board;
}

void set_castling(Board& board, std::string_view rights) {
  if (rights == "-") return;
  for (const char letter : rights) {
    const std::size_t index = kCastlingLetters.find(letter);
    if (index == std::string_view::npos) reject(rights, "castling rights are letters of KQkq, or -");
    const Colour colour = index < 2 ? kWhite : kBlack;
    const Square rook = kCastlingRooks[index];
    const Square king = square_at(4, rank_of(rook));
    // GUIs leave stale rights in edited positions, and those simply do not apply.
    if (!has_bit(board.royals(colour), king) || board.piece_at(rook) != Piece::kRook ||
        board.colour_at(rook) != colour)
      continue;
    board.put(king, colour, Piece::kKing, true);
    board.put(rook, colour, Piece::kRook, true);
  }
}

Bitboard parse_passer(const Orthodox& position, std::string_view text) {
  if (text == "-") return 0;
  Scanner in(text);
  const std::optional<int> file = in.take_between('a', 'h');
  if (!file || in.rest() != (position.mover == kWhite ? "6" : "3"))
    reject(text, "it is not an en passant square");
  const Bitboard passed = bit(square_at(*file, position.mover == kWhite ? 5 : 2));
  const Board& board = position.board;
  return forward(!position.mover, passed & ~board.occupied()) & board[kPawnStep] & board[!position.mover];
}

int parse_counter(std::string_view text) {
  const std::optional<int> value = whole_number(text);
  if (!value) reject(text, "a move counter is a whole number");
  return *value;
}

Orthodox parse_fen(std::span<const std::string_view> parts) {
  if (parts.size() < 4 || parts.size() > 6) reject(join(parts, " "), "a FEN has four to six fields");
  Orthodox position{parse_pieces(parts[0])};
  if (parts[1] != "w" && parts[1] != "b") reject(parts[1], "the side to move is w or b");
  position.mover = parts[1] == "w" ? kWhite : kBlack;
  set_castling(position.board, parts[2]);
  position.passer = parse_passer(position, parts[3]);
  if (parts.size() > 4) position.quiet_plies = parse_counter(parts[4]);
  if (parts.size() > 5) position.move_number = std::max(1, parse_counter(parts[5]));
  if (position.board.royal_is_attacked(!position.mover))
    reject(parts[0], "the side that has just moved is in check");
  return position;
}

[[noreturn]] void reject_move(const Orthodox& position, std::string_view text) {
  throw Error(Fault::kIllegalMove,
              std::string(text) + " is illegal: " + std::string(name_of(position.mover)) +
                  (position.in_check() ? " is in check, and" : "") + " has no such move");
}

}  // namespace

Orthodox parse_orthodox_start(std::span<const std::string_view> words) {
  if (words.size() == 1 && words[0] == "startpos") return parse_fen(split(kStartFen));
  if (words.empty() || words[0] != "fen")
    reject(join(words, " "), "give startpos or fen FEN, then any moves");
  return parse_fen(words.subspan(1));
}

std::string fen_of(const Orthodox& position) {
  std::string rights;
  for (std::size_t index = 0; index < 4; ++index) {
    if (has_bit(position.castling_rights(), kCastlingRooks[index])) rights += kCastlingLetters[index];
  }
  const std::array<std::string, 6> parts = {
      ranks_text(position.board, kOrthodoxGeometry, false),
      position.mover == kWhite ? "w" : "b",
      rights.empty() ? "-" : rights,
      position.can_take_en_passant() ? name_of(lowest_square(forward(position.mover, position.passer))) : "-",
      std::to_string(position.quiet_plies),
      std::to_string(position.move_number),
  };
  return join(parts, " ");
}

std::string uci_of(Step step) {
  std::string text = name_of(step.from) + name_of(step.to);
  if (step.promotion != Piece::kNone) text += to_lower(letter_of(step.promotion));
  return text;
}

Step parse_uci(const Orthodox& position, std::string_view text) {
  Scanner in(text);
  const bool has_squares = in.take_between('a', 'h') && in.take_between('1', '8') &&
                           in.take_between('a', 'h') && in.take_between('1', '8');
  in.take_one_of("qrbnQRBN");
  if (!has_squares || !in.done())
    throw Error(Fault::kInvalidMove, quoted(text) + " is not a move: write e2e4 or e7e8q");
  const std::string wanted = folded(text);
  for (const Step step : position.steps()) {
    if (uci_of(step) == wanted) return step;
  }
  reject_move(position, text);
}

std::string san_of(const Orthodox& position, Step step) {
  const Board& board = position.board;
  Bitboard rivals = 0;
  for (const Step other : position.steps()) {
    if (other.to == step.to && board.piece_at(other.from) == board.piece_at(step.from))
      rivals |= bit(other.from);
  }
  return step_san(board, step.from, step.to, step.promotion, rivals & ~bit(step.from));
}

Step parse_san(const Orthodox& position, std::string_view text) {
  SanPattern pattern = parse_san_pattern(text);
  if (pattern.source.given || pattern.target.given || pattern.jump_marks > 0) reject_move(position, text);
  if (pattern.piece == Piece::kNone && !(pattern.file && pattern.rank)) pattern.piece = Piece::kPawn;
  std::vector<Step> steps = position.steps();
  std::erase_if(steps, [&](Step step) {
    const bool by_default = pattern.promotion == Piece::kNone && step.promotion == Piece::kQueen;
    return !pattern.fits(position.board, step.from, step.to) ||
           (step.promotion != pattern.promotion && !by_default);
  });
  if (steps.empty()) reject_move(position, text);
  if (steps.size() > 1) {
    throw Error(Fault::kAmbiguousMove, std::string(text) + " is ambiguous: write " +
                                           san_of(position, steps[0]) + " or " + san_of(position, steps[1]));
  }
  return steps[0];
}

}  // namespace pyboard::PYBOARD_PATH::chess
