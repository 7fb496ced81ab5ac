// Positions and moves as text. Reading a move also judges it.
#pragma once

#include <span>
#include <string>

#include "gype/rules/position.h"

namespace pyboard::PYBOARD_PATH::gype {

std::string name_of(Cell cell);
Cell parse_cell(std::string_view text);
std::vector<Face> parse_faces(std::string_view letters);

// The words of the protocol's `position` before "moves".
Position parse_start(std::span<const std::string_view> words);
std::string fen_of(const Position& position);
std::string diagram(const Position& position);

// Without its rolls.
std::string text_of(const SpelledMove& move);
SpelledMove parse_move(const Position& position, std::string_view text);

// Throws unless the game goes on, no die waits to be rolled, and the mover has a die on `cell`.
void check_own_die(const Position& position, Cell cell);

}  // namespace pyboard::PYBOARD_PATH::gype
