// Opens a game on the CPU path that suits this machine.
#pragma once

#include "chess/orthodox/game.h"
#include "chess5d/game.h"
#include "gype/game.h"

namespace pyboard {

// `position` is what follows that word in the protocol. `seed` rolls Gype's dice where a move names none.
PYBOARD_EXPORT std::unique_ptr<Game> open_game(std::string_view name, std::string_view position,
                                               std::uint64_t seed = 0);
PYBOARD_EXPORT std::unique_ptr<Chess5d> open_chess5d(const FileStart& start);
PYBOARD_EXPORT std::unique_ptr<Gype> open_gype(const GypeStart& start);
// `rules` lists any of chaos, noblock and random.
PYBOARD_EXPORT std::unique_ptr<Gype> open_gype(int seats, std::string_view rules, std::uint64_t seed);

struct NetworkFile;
// From the bytes of its file.
PYBOARD_EXPORT std::unique_ptr<Network> open_network(std::string_view bytes);
std::unique_ptr<Network> open_network(const NetworkFile& file);

// "baseline" or "x86-64-v3".
PYBOARD_EXPORT std::string_view cpu_path();
PYBOARD_EXPORT std::string_view compiler();

}  // namespace pyboard
