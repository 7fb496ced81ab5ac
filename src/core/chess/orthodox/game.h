// What orthodox chess offers beyond every game.
#pragma once

#include "game/game.h"

namespace pyboard {

class PYBOARD_EXPORT Chess : public Game {
 public:
  // It gives the move as UCI writes it.
  virtual std::string parse_san(std::string_view text) const = 0;
  // 64 letters from a1, with '.' for an empty square.
  virtual std::string squares() const = 0;
};

}  // namespace pyboard
