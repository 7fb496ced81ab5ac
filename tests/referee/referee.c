/* Plays a turn of ten seconds, stores and restores the referee, resigns, and prints the standing. */
#include <pyboard.h>
#include <stdio.h>

static double time_at(void* seconds) { return *(const double*)seconds; }

int main(void) {
  double seconds = 0;
  pyboard_board* board = NULL;
  pyboard_referee* first = NULL;
  pyboard_referee* second = NULL;
  const char* json = NULL;
  if (pyboard_open("gype", "startpos", 0, &board) != PYBOARD_OK ||
      pyboard_referee_open(board, "300+2", time_at, &seconds, &first) != PYBOARD_OK)
    return puts(pyboard_last_error()), 1;
  seconds = 10;
  if (pyboard_referee_play(first, 0, "d1@=H") != PYBOARD_ILLEGAL_MOVE ||
      pyboard_referee_play(first, 0, "d1@") != PYBOARD_OK ||
      pyboard_referee_store(first, &json) != PYBOARD_OK ||
      pyboard_referee_restore(json, time_at, &seconds, &second) != PYBOARD_OK ||
      pyboard_referee_resign(second, 1) != PYBOARD_OK ||
      pyboard_referee_standing(second, &json) != PYBOARD_OK)
    return puts(pyboard_last_error()), 1;
  puts(json);
  pyboard_referee_close(first);
  pyboard_referee_close(second);
  pyboard_close(board);
  return 0;
}
