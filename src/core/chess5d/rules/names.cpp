#include "chess5d/rules/names.h"

namespace pyboard::PYBOARD_PATH::chess5d {

std::string line_name(Line line, bool even, Numbering numbering) {
  if (!even || numbering == Numbering::kWire) return std::to_string(line);
  return std::string(line < 0 ? "-" : "+").append(std::to_string(line < 0 ? -line - 1 : line));
}

std::string board_name(const Multiverse& multiverse, Line line, int turn, Numbering numbering) {
  return std::string("(").append(line_name(line, multiverse.rules().even, numbering)) + "T" +
         std::to_string(turn) + ")";
}

std::string promotion_letters(const Rules& rules) {
  std::string letters;
  for (const Piece piece : rules.promotions) letters += piece == Piece::kNone ? '-' : letter_of(piece);
  return letters;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
