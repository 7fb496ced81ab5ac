#include "chess5d/notation/san.h"

#include <functional>

#include "base/error.h"
#include "chess/board_text.h"
#include "chess/san_pattern.h"
#include "chess5d/notation/fen.h"
#include "chess5d/rules/piece_moves.h"
#include "chess5d/rules/reasons.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

bool names_board(const BoardPattern& pattern, Place place, Place source, bool even) {
  const int line = pattern.relative ? place.line - source.line : place.line;
  const int turn = pattern.relative ? place.turn - source.turn : place.turn;
  const bool line_fits =
      !pattern.line_magnitude ||
      line == line_from_file(pattern.negative_line, *pattern.line_magnitude, even && !pattern.relative);
  return line_fits && pattern.turn.value_or(turn) == turn;
}

// Calls `visit(line)` for each playable board that the pattern's source fits.
template <class Visit>
void for_each_source(const Multiverse& multiverse, const BoardPattern& source, Visit visit) {
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Place head = place_at(line, multiverse.timeline(line).last_ply(), Square(0));
    if (multiverse.is_playable(line) && names_board(source, head, head, multiverse.rules().even)) visit(line);
  }
}

// One move for each pair of places, without its promotion.
std::vector<Move> matches(const Multiverse& multiverse, const SanPattern& pattern) {
  std::vector<Move> moves;
  for_each_source(multiverse, pattern.source, [&](Line line) {
    const Board& board = multiverse.timeline(line).head().board;
    const auto consider = [&](const Move& move) {
      const Move plain{move.from, move.to};
      if (pattern.fits(board, move.from.square, move.to.square) && (moves.empty() || moves.back() != plain) &&
          names_board(pattern.target, move.to, move.from, multiverse.rules().even)) {
        moves.push_back(plain);
      }
    };
    const bool names_whole_target = pattern.target.line_magnitude && pattern.target.turn;
    if (pattern.jump_marks == 0 || names_whole_target) for_each_piece_step(multiverse, line, consider);
    if (pattern.jump_marks > 0 || pattern.target.given)
      for_each_jump(multiverse, line, board[multiverse.mover()], consider);
  });
  return moves;
}

bool captures(const Multiverse& multiverse, const Move& move) {
  const bool pawn_sidestep = !move.is_jump() &&
                             has_bit(multiverse.board_at(move.from)[kPawnStep], move.from.square) &&
                             file_of(move.from.square) != file_of(move.to.square);
  return pawn_sidestep || has_bit(multiverse.board_at(move.to)[!multiverse.mover()], move.to.square);
}

// Marks are often wrong, so each test only chooses among several moves and never rejects the last.
void break_ties(const Multiverse& multiverse, const SanPattern& pattern, std::vector<Move>& moves) {
  const auto prefer = [&](auto test) {
    if (moves.size() > 1 && std::ranges::any_of(moves, test)) std::erase_if(moves, std::not_fn(test));
  };
  prefer([&](const Move& move) {
    return pattern.piece != Piece::kNone ||
           has_bit(multiverse.board_at(move.from)[kPawnStep], move.from.square);
  });
  if (moves.size() > 1) {
    Multiverse trial = multiverse;
    prefer([&](const Move& move) {
      const bool branched = trial.play_unchecked(move);
      const bool safe = find_threats(trial, false).empty();
      trial.undo(move, branched);
      return safe;
    });
  }
  prefer([&](const Move& move) {
    return pattern.jump_marks == 0 || (pattern.jump_marks == 1) == multiverse.is_head(move.to);
  });
  prefer([&](const Move& move) { return !pattern.capture_mark || captures(multiverse, move); });
  prefer([&](const Move& move) {
    return multiverse.board_at(move.from).piece_at(move.from.square) == Piece::kPawn;
  });
}

std::string why_no_match(const Multiverse& multiverse, const SanPattern& pattern) {
  const std::string mover(name_of(multiverse.mover()));
  std::vector<Place> pieces;
  int boards = 0;
  for_each_source(multiverse, pattern.source, [&](Line line) {
    ++boards;
    const Timeline& timeline = multiverse.timeline(line);
    for (const Square from : Squares{timeline.head().board[multiverse.mover()]}) {
      const Square to = pattern.castling_step != 0 ? from + pattern.castling_step : pattern.to;
      if (to >= 0 && to < 64 && pattern.fits(timeline.head().board, from, to)) {
        pieces.push_back(place_at(line, timeline.last_ply(), from));
      }
    }
  });
  if (boards == 0) return mover + " is to move and has no such board left to play";
  if (pieces.size() == 1 && pattern.jump_marks == 0 && !pattern.target.given) {
    Move move{pieces[0], pieces[0]};
    move.to.square = pattern.castling_step != 0 ? move.from.square + pattern.castling_step : pattern.to;
    return why_unplayable(multiverse, move, Numbering::kFile);
  }
  if (pattern.castling_step != 0) return mover + " cannot castle there";
  return "no " + std::string(name_of(pattern.piece == Piece::kNone ? Piece::kPawn : pattern.piece)) + " of " +
         mover + "'s can make that move";
}

}  // namespace

Move parse_san(const Multiverse& multiverse, std::string_view text) {
  const SanPattern pattern = parse_san_pattern(text);
  std::vector<Move> moves = matches(multiverse, pattern);
  if (moves.empty()) {
    throw Error(Fault::kIllegalMove, std::string(text) + " is illegal: " + why_no_match(multiverse, pattern));
  }
  break_ties(multiverse, pattern, moves);
  if (moves.size() > 1) {
    const auto spelled = [&](const Move& move) { return san(multiverse, move, true); };
    throw Error(Fault::kAmbiguousMove, std::string(text) + " is ambiguous: it fits " + spelled(moves[0]) +
                                           " and " + spelled(moves[1]) +
                                           ". Write the one that was played in full");
  }
  moves[0].promotion = pattern.promotion;
  if (const std::optional<Move> move = playable(multiverse, moves[0])) return *move;
  throw Error(Fault::kIllegalMove,
              std::string(text) + " is illegal: " + why_unplayable(multiverse, moves[0], Numbering::kFile));
}

std::string san(const Multiverse& multiverse, const Move& move, bool full) {
  assert(playable(multiverse, {move.from, move.to}));
  const Board& board = multiverse.board_at(move.from);
  const Piece piece = board.piece_at(move.from.square);
  const auto board_of = [&](Place place) {
    return board_name(multiverse, place.line, place.turn, Numbering::kFile);
  };
  std::string text = full || move.is_jump() || multiverse.line_count() > 1 ? board_of(move.from) : "";
  // Shad's parser takes a promotion only in the short form of a pawn's move.
  if (!move.is_jump() && (!full || (piece == Piece::kPawn && move.promotion != Piece::kNone))) {
    Bitboard rivals = 0;
    for_each_piece_step(multiverse, move.from.line, [&](const Move& other) {
      if (other.to == move.to && board.piece_at(other.from.square) == piece) rivals |= bit(other.from.square);
    });
    return text +
           step_san(board, move.from.square, move.to.square, move.promotion, rivals & ~bit(move.from.square));
  }
  // Shad's parser takes a move that names its first square only with the piece's letter, a pawn's too.
  text += letter_of(piece);
  text += name_of(move.from.square);
  if (move.is_jump()) text += multiverse.is_head(move.to) ? ">" : ">>";
  if (captures(multiverse, move)) text += 'x';
  text.append(move.is_jump() ? board_of(move.to) : "").append(name_of(move.to.square));
  if (move.promotion != Piece::kNone) text += {'=', letter_of(move.promotion)};
  return text;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
