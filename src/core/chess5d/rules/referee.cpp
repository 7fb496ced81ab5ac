#include "chess5d/rules/referee.h"

#include "base/limits.h"
#include "chess/board_text.h"
#include "chess5d/rules/piece_moves.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Finds one move among a board's sets of moves without listing them.
struct StepFinder {
  Square from, to;
  bool found = false, promotes = false;

  void piece(Square square, Bitboard targets) { found = found || (square == from && has_bit(targets, to)); }
  void pawns(int step, Bitboard targets) { piece(to - step, targets); }
  void promotions(int step, Bitboard targets) {
    if (to - step == from && has_bit(targets, to)) found = promotes = true;
  }
};

std::string why_no_castling(const Board& board, Colour us, Square from, Square to) {
  if (!has_bit(board[kUnmoved], from)) return "the king has moved";
  if (board.castling_rook(from, to > from) == 0) return "the king has no clear way to an unmoved rook";
  if ((board.attackers(from, board.occupied()) & board[!us]) != 0) return "the king is in check";
  return "the king would cross or land on an attacked square";
}

}  // namespace

std::optional<Move> playable(const Multiverse& multiverse, const Move& move) {
  const Line line = move.from.line;
  if (!multiverse.has_line(line) || !multiverse.is_head(move.from)) return std::nullopt;
  const Rules& rules = multiverse.rules();
  const Board& board = multiverse.board_at(move.from);
  StepFinder finder{move.from.square, move.to.square};
  if (move.is_jump()) {
    for_each_jump(multiverse, line, bit(move.from.square) & board[multiverse.mover()], [&](const Move& jump) {
      if (jump.to != move.to) return;
      finder.found = true;
      finder.promotes = jump.promotion != Piece::kNone;
    });
  } else {
    generate_moves<false>(board, multiverse.mover(), {rules.geometry, {}, multiverse.passers(line)}, finder);
  }
  if (!finder.found) return std::nullopt;
  const auto is_offered = [&](Piece piece) { return std::ranges::count(rules.promotions, piece) > 0; };
  if (move.promotion != Piece::kNone)
    return finder.promotes && is_offered(move.promotion) ? std::optional(move) : std::nullopt;
  if (!finder.promotes) return move;
  return Move{move.from, move.to, is_offered(Piece::kQueen) ? Piece::kQueen : rules.promotions[0]};
}

std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering) {
  assert(!playable(multiverse, move));
  const Colour us = multiverse.mover();
  const std::string mover(name_of(us));
  const std::string source = board_name(multiverse, move.from.line, move.from.turn, numbering);
  const std::string target = board_name(multiverse, move.to.line, move.to.turn, numbering);
  const auto exists = [&](Place place) {
    return multiverse.find(place.line, ply_of(place.turn, us)) != nullptr;
  };
  if (!exists(move.from)) return mover + " is to move and has no board " + source;
  if (!multiverse.is_head(move.from)) return mover + " is to move and has already played " + source;
  if (!exists(move.to)) return mover + " has no board " + target + " to land on";

  const Board& board = multiverse.board_at(move.from);
  const Square from = move.from.square;
  const Square to = move.to.square;
  if (!has_bit(board[us], from)) return mover + " has no piece on " + source + name_of(from);
  if (const std::optional<Move> plain = playable(multiverse, {move.from, move.to})) {
    if (plain->promotion == Piece::kNone) return "it is not a promotion";
    return "no Promotions header or list offers a " + std::string(name_of(move.promotion)) +
           "; the choice is " + promotion_letters(multiverse.rules());
  }
  const Piece piece = board.piece_at(from);
  if (piece == Piece::kKing && !move.is_jump() && rank_of(from) == rank_of(to) && std::abs(from - to) == 2) {
    return why_no_castling(board, us, from, to);
  }
  return "the " + std::string(name_of(piece)) + " on " + name_of(from) + " cannot reach " +
         (move.is_jump() ? target : "") + name_of(to);
}

std::string_view limit_passed(const Multiverse& multiverse, const Move& move) {
  const Ply newest_ply = ply_of(std::max(move.from.turn, move.to.turn), multiverse.mover()) + 1;
  if (newest_ply / 2 > kMaxTurnNumber) return "T 4,096";
  if (multiverse.line_count() == kMaxTimelines && !multiverse.is_head(move.to)) return "1,024 timelines";
  return {};
}

bool can_submit(const Multiverse& multiverse) {
  return colour_of(multiverse.present_ply()) != multiverse.mover() && !has_threat(multiverse);
}

std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering) {
  const Colour us = multiverse.mover();
  const Ply present = multiverse.present_ply();
  for (Line line = multiverse.lowest_line(); colour_of(present) == us; ++line) {
    if (multiverse.is_active(line) && multiverse.timeline(line).last_ply() == present) {
      return std::string(name_of(us)) + " has yet to play " +
             board_name(multiverse, line, present / 2, numbering) + ", which is in the present";
    }
  }
  // Most turns are legal, and to know that there is no threat is far cheaper than to find its path.
  const std::vector<Path> threats =
      has_threat(multiverse) ? find_threats(multiverse, false) : std::vector<Path>();
  return threats.empty() ? "" : describe_threat(multiverse, threats[0], "could capture", numbering);
}

std::string describe_threat(const Multiverse& multiverse, const Path& threat, std::string_view verb,
                            Numbering numbering) {
  const auto piece_text = [&](Line line, Ply ply, Square square) {
    // A check runs over boards that only a pass would make, so those before them are named.
    ply = std::min(ply, multiverse.timeline(line).last_ply());
    return "the " + std::string(name_of(multiverse.find(line, ply)->board.piece_at(square))) + " on " +
           board_name(multiverse, line, ply / 2, numbering) + name_of(square);
  };
  return piece_text(threat.line, threat.ply, threat.from) + ' ' + std::string(verb) + ' ' +
         piece_text(threat.line_at(threat.steps), threat.ply_at(threat.steps), threat.to);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
