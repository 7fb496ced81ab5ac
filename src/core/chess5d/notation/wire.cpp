#include "chess5d/notation/wire.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace pyboard {

namespace {

void append_square(std::string& text, Square square) {
  text += static_cast<char>('a' + square % 8);
  text += static_cast<char>('1' + square / 8);
}

// Reads "(0T1)e2", or just "e2" on the board that `place` already names.
bool read_place(Scanner& in, Place& place, bool board_needed, bool has_minus_zero) {
  const std::string_view text = in.rest();
  if (in.take("(")) {
    const bool negative = in.take_one_of("+-") == 1;
    const std::optional<int> line = in.take_number();
    if (!line || !in.take("T")) return false;
    const std::optional<int> turn = in.take_number();
    if (!turn || !in.take(")")) return false;
    if (*line >= kMaxTimelines)
      throw Error(Fault::kLimit, quoted(text) + " is past the limit of 1,024 timelines");
    if (*turn > kMaxTurnNumber) throw Error(Fault::kLimit, quoted(text) + " is past the limit of T 4,096");
    place.line = Line(negative ? -*line - (has_minus_zero ? 1 : 0) : *line);
    place.turn = static_cast<std::int16_t>(*turn);
  } else if (board_needed) {
    return false;
  }
  const std::optional<int> file = in.take_between('a', 'h');
  const std::optional<int> rank = in.take_between('1', '8');
  if (!file || !rank) return false;
  place.square = Square(*rank * 8 + *file);
  return true;
}

}  // namespace

std::string to_text(Place place) {
  std::string text(1, '(');
  text.append(std::to_string(place.line)).append("T").append(std::to_string(place.turn)).append(")");
  append_square(text, place.square);
  return text;
}

std::string to_text(const Move5d& move) {
  std::string text = to_text(move.from);
  if (move.is_jump()) {
    text += to_text(move.to);
  } else {
    append_square(text, move.to.square);
  }
  if (move.promotion != Piece::kNone) text += kPieceLetters[static_cast<std::size_t>(move.promotion)];
  return text;
}

std::string to_text(std::span<const Move5d> turn) {
  std::string text;
  for (const Move5d& move : turn) text.append(text.empty() ? "" : " ").append(to_text(move));
  return text;
}

Move5d parse_move5d(std::string_view text, bool is_even) {
  const bool has_minus_zero = is_even && text.find("(-0T") != std::string_view::npos;
  Scanner in(text);
  Move5d move;
  bool sound = read_place(in, move.from, true, has_minus_zero);
  move.to = move.from;
  sound = sound && read_place(in, move.to, false, has_minus_zero);
  if (sound && !in.done()) {
    const std::size_t letter = kPieceLetters.find(to_upper(in.peek()), 1);
    sound = in.rest().size() == 1 && letter != std::string_view::npos;
    if (sound) move.promotion = static_cast<Piece>(letter);
  }
  if (!sound) {
    throw Error(Fault::kInvalidMove, quoted(text) + " is not a move: write (0T1)e2e4 or (0T5)b3(0T1)f7");
  }
  return move;
}

}  // namespace pyboard
