// The answer to each question.
#pragma once

#include "questions/request.h"
#include "view/json_out.h"

namespace pyboard::questions {

using view::JsonOut;

// In positions.cpp.
JsonOut answer_variants(const Request& request);
JsonOut answer_new(const Request& request);
JsonOut answer_view(const Request& request);
JsonOut answer_choices(const Request& request);
JsonOut answer_why_not(const Request& request);
JsonOut answer_reorder(const Request& request);
JsonOut answer_setup(const Request& request);

// In games.cpp.
JsonOut answer_turns(const Request& request);
JsonOut answer_turn(const Request& request);
JsonOut answer_record(const Request& request);
JsonOut answer_load(std::string_view file);
JsonOut answer_read(std::string_view file);
JsonOut answer_write(std::string_view file);

inline constexpr double kVerdictSeconds = 5;
// Nothing where it would take longer than that.
std::optional<Verdict> timely_verdict(const Game& game);
// A game's start and words, as a request has them.
JsonOut saved(const Game& game, const JsonOut& headers = JsonOut::object());

}  // namespace pyboard::questions
