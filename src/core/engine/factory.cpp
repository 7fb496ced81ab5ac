#include "engine/factory.h"

#include "chess/orthodox/checked_game.h"
#include "chess5d/checked_game.h"
#include "gype/checked_game.h"

namespace pyboard::PYBOARD_PATH {

const Factory& factory() {
  static constexpr Factory kFactory{
      PYBOARD_PATH_NAME,  chess5d::open,  chess::open_orthodox,  gype::open,
      chess5d::open_file, gype::open_new, chess5d::open_network, gype::open_network};
  return kFactory;
}

}  // namespace pyboard::PYBOARD_PATH
