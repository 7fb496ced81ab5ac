// The core's libFuzzer targets. Each may throw an Error, and aborts where something is wrong.
#pragma once

#include <cstdlib>
#include <string_view>

namespace pyboard::fuzz {

inline void require(bool holds) {
  if (!holds) std::abort();
}

// An Error would otherwise pass for a refusal of the input.
template <class Work>
void require_no_error(Work work) noexcept {
  work();
}

void fuzz_5dfen(std::string_view text);
void fuzz_gype(std::string_view text);
void fuzz_moves(std::string_view text);
void fuzz_c_interface(std::string_view text);
void fuzz_network(std::string_view text);
void fuzz_games(std::string_view text);
void fuzz_records(std::string_view text);
void fuzz_trees(std::string_view text);
void fuzz_questions(std::string_view text);
void fuzz_referee(std::string_view text);

}  // namespace pyboard::fuzz
