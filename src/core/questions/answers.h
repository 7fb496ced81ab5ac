// The answer to each question.
#pragma once

#include "base/fields.h"
#include "base/json_out.h"
#include "game/game.h"

namespace pyboard::questions {

// In positions.cpp.
JsonOut answer_variants(const Fields& request);
JsonOut answer_new(const Fields& request);
JsonOut answer_view(const Fields& request);
JsonOut answer_choices(const Fields& request);
JsonOut answer_why_not(const Fields& request);
JsonOut answer_reorder(const Fields& request);
JsonOut answer_setup(const Fields& request);

// In games.cpp.
JsonOut answer_turns(const Fields& request);
JsonOut answer_turn(const Fields& request);
JsonOut answer_record(const Fields& request);
JsonOut answer_load(std::string_view file);
JsonOut answer_read(std::string_view file);
JsonOut answer_write(std::string_view file);

// In edits.cpp.
JsonOut answer_edit(const Fields& request);

// In lessons.cpp.
JsonOut answer_goal(const Fields& request);

// In refereeing.cpp.
JsonOut answer_referee(const Fields& request);

// From `game`, `start` and `seed`.
std::unique_ptr<Game> start_in(const Fields& request);
// After `words`.
std::unique_ptr<Game> position_in(const Fields& request);
// Throws for orthodox chess.
void require_playable(std::string_view game);
// A game's start and words, as a request has them.
JsonOut saved(const Game& game, const JsonOut& headers = JsonOut::object());

}  // namespace pyboard::questions
