// The games behind the interfaces of api/, for one CPU path.
#pragma once

#include "api/factory.h"

namespace pyboard::PYBOARD_PATH {

namespace chess5d {
std::unique_ptr<Game> open(std::span<const std::string_view> start);
std::unique_ptr<Chess5d> open_file(const FileStart& start);
}  // namespace chess5d

namespace chess {
std::unique_ptr<Game> open_orthodox(std::span<const std::string_view> start);
}

namespace gype {
std::unique_ptr<Game> open(std::span<const std::string_view> start, std::uint64_t seed);
std::unique_ptr<Gype> open_new(const GypeStart& start);
}  // namespace gype

[[noreturn]] void throw_nothing_to_undo();
// Perft's `rolls` is for Gype alone.
void reject_rolls(const PerftOptions& options);

}  // namespace pyboard::PYBOARD_PATH
