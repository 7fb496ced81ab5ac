#include "chess/orthodox/position.h"

namespace pyboard::PYBOARD_PATH::chess {

std::vector<Step> Orthodox::steps() const {
  StepBuffer buffer;
  const std::span<const Step> steps = list_steps(buffer);
  return {steps.begin(), steps.end()};
}

int Orthodox::count_moves() const {
  MoveCounter counter{length(kOrthodoxPromotions)};
  generate_moves<true>(board, mover, {kOrthodoxGeometry, safety_of(board, mover), passer}, counter);
  return counter.moves;
}

std::span<const Step> Orthodox::list_steps(StepBuffer& buffer) const {
  Step* end = buffer.data();
  for_each_move<true>(board, mover, {kOrthodoxGeometry, safety_of(board, mover), passer}, kOrthodoxPromotions,
                      [&](Square from, Square to, Piece promotion) { *end++ = {from, to, promotion}; });
  return {buffer.data(), end};
}

bool Orthodox::can_take_en_passant() const {
  if (passer == 0) return false;
  Orthodox without = *this;
  without.passer = 0;
  return without.count_moves() != count_moves();
}

bool Orthodox::lacks_mating_material() const {
  constexpr Bitboard kDarkSquares = 0xaa55aa55aa55aa55;
  if ((board[kPawnStep] | board[kOneAxis]) != 0) return false;
  const Bitboard bishops = board[kTwoAxes];
  if (board[kKnightLeap] != 0) return !several_bits(board[kKnightLeap] | bishops);
  return (bishops & kDarkSquares) == 0 || (bishops & ~kDarkSquares) == 0;
}

Bitboard Orthodox::castling_rights() const {
  Bitboard ranks = 0;
  for (const Square king : Squares{board[kRoyal] & board[kUnmoved]}) ranks |= kRank1 << (king & 56);
  return board[kUnmoved] & board[kOneAxis] & ranks;
}

std::uint64_t Orthodox::key() const {
  std::uint64_t key = combine(mover, castling_rights() | (can_take_en_passant() ? passer : 0));
  for (const int plane :
       {int{kWhite}, int{kRoyal}, int{kOneAxis}, int{kTwoAxes}, int{kKnightLeap}, int{kPawnStep}}) {
    key = combine(key, board[plane]);
  }
  return key;
}

}  // namespace pyboard::PYBOARD_PATH::chess
