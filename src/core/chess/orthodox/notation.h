// FEN, UCI's moves and SAN.
#pragma once

#include "chess/orthodox/position.h"

namespace pyboard::PYBOARD_PATH::chess {

// The words of the protocol's `position` before "moves".
Orthodox parse_orthodox_start(std::span<const std::string_view> words);
std::string fen_of(const Orthodox& position);

std::string uci_of(Step step);
Step parse_uci(const Orthodox& position, std::string_view text);

std::string san_of(const Orthodox& position, Step step);
Step parse_san(const Orthodox& position, std::string_view text);

}  // namespace pyboard::PYBOARD_PATH::chess
