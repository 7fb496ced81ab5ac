#include "chess5d/rules/referee.h"

#include "base/limits.h"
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

std::string_view limit_passed(const Multiverse& multiverse, const Move& move) {
  const Ply newest_ply = ply_of(std::max(move.from.turn, move.to.turn), multiverse.mover()) + 1;
  if (newest_ply / 2 > kMaxTurnNumber) return "T 4,096";
  if (multiverse.line_count() == kMaxTimelines && !multiverse.is_head(move.to)) return "1,024 timelines";
  return {};
}

bool can_submit(const Multiverse& multiverse) {
  return colour_of(multiverse.present_ply()) != multiverse.mover() && !has_threat(multiverse);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
