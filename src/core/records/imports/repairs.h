// Rewrites of a 5D game's tokens, for what other programs and people write. One that guesses adds a warning.
#pragma once

#include "records/tokens/game_text.h"
#include "records/tokens/headers.h"

namespace pyboard::records {

using Warnings = std::vector<Finding>;

// Alexbay's moves, and the periods of the notations that put ".." between the sides.
void translate_notations_of_2020(GameText& text, const Headers& headers, Warnings& warnings);

// Where boards lie before T0, or a named variant is played as if it began at T0.
void renumber_turns(GameText& text, Warnings& warnings);

// What the game's promotions need, where no header offers them. Empty where a queen will do, or where the
// file was made with care and should be taken at its word.
std::string promotions_in_use(const GameText& text, const Headers& headers, Warnings& warnings);

// The Linux recorder of the Steam game swaps the colours in its blocks, and marks no piece as unmoved.
bool may_have_swapped_colours(const GameText& text, const Headers& headers);
void swap_colours(GameText& text, Warnings& warnings);

std::string all_unmoved(std::string_view ranks);

// "0000", with which some files make the T0 of a Turn Zero start.
bool is_pass(std::string_view word);

}  // namespace pyboard::records
