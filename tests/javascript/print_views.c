/* Each line of input is a game's name, a space and a position. Prints each one's view. */
#include <pyboard.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  static char line[1 << 16];
  while (fgets(line, sizeof(line), stdin) != NULL) {
    char* position = strchr(line, ' ');
    pyboard_board* board = NULL;
    const char* view = NULL;
    *position++ = '\0';
    if (pyboard_open(line, position, 0, &board) != PYBOARD_OK || pyboard_view(board, &view) != PYBOARD_OK)
      return puts(pyboard_last_error()), 1;
    puts(view);
    pyboard_close(board);
  }
  return 0;
}
