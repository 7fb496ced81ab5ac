#include "games/games.h"

namespace pyboard::PYBOARD_PATH {

const Factory& factory() {
  static constexpr Factory kFactory{PYBOARD_PATH_NAME, chess5d::open,      chess::open_orthodox,
                                    gype::open,        chess5d::open_file, gype::open_new};
  return kFactory;
}

void throw_nothing_to_undo() { throw Error(Fault::kIllegalMove, "there is no move to take back"); }

void reject_rolls(const PerftOptions& options) {
  if (options.rolls)
    throw Error(Fault::kArgument, "'rolls' counts the outcomes of dice, which only Gype has");
}

}  // namespace pyboard::PYBOARD_PATH
