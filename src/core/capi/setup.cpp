#include "setup/setup.h"

#include "capi/border.h"

struct pyboard_setup {
  std::unique_ptr<pyboard::setup::Setup> setup;
  std::string text = {};
};

using namespace pyboard;

pyboard_code pyboard_setup_open(const char* game, const char* fen, pyboard_setup** setup) {
  return guarded([&] { *setup = new pyboard_setup{setup::open_setup(game, or_empty(fen))}; }, game, setup);
}

void pyboard_setup_close(pyboard_setup* setup) { delete setup; }

pyboard_code pyboard_setup_put(pyboard_setup* setup, const char* square, const char* piece,
                               const char* board) {
  return guarded([&] { setup->setup->put(square, or_empty(piece), or_empty(board)); }, setup, square);
}

pyboard_code pyboard_setup_add_board(pyboard_setup* setup, const char* board) {
  return guarded([&] { setup->setup->add_board(board); }, setup, board);
}

pyboard_code pyboard_setup_remove_board(pyboard_setup* setup, const char* board) {
  return guarded([&] { setup->setup->remove_board(board); }, setup, board);
}

pyboard_code pyboard_setup_set(pyboard_setup* setup, const char* name, const char* value) {
  return guarded([&] { setup->setup->set(name, value); }, setup, name, value);
}

pyboard_code pyboard_setup_view(pyboard_setup* setup, const char** json) {
  return give_text(setup, json, [&] { return setup->setup->view().text(); });
}

pyboard_code pyboard_setup_board(pyboard_setup* setup, pyboard_board** board) {
  return guarded([&] { *board = new pyboard_board{with_fresh_dice(setup->setup->open()), {}}; }, setup,
                 board);
}
