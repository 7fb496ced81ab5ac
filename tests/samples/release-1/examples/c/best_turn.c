/* Counts and searches a position: best_turn [GAME [POSITION]] */
#include <inttypes.h>
#include <pyboard.h>
#include <stdio.h>
#include <stdlib.h>

static void check(pyboard_code code) {
  if (code == PYBOARD_OK) return;
  fprintf(stderr, "%s\n", pyboard_last_error());
  exit(1);
}

static int show(const pyboard_info* info, void* user) {
  (void)user;
  printf("depth %d, score %d: %s\n", info->depth, info->score, info->turns[0]);
  return 0;
}

int main(int count, char** words) {
  pyboard_board* board = NULL;
  check(pyboard_open(count > 1 ? words[1] : "chess5d", count > 2 ? words[2] : "variant Standard", 0, &board));

  uint64_t leaves = 0;
  check(pyboard_perft(board, 3, 0, 1, 0, NULL, &leaves));
  printf("perft 3: %" PRIu64 "\n", leaves);

  const pyboard_limits limits = {.size = sizeof(limits), .depth = 4};
  const char* best = NULL;
  check(pyboard_search(board, &limits, NULL, show, NULL, &best));
  printf("best: %s\n", best != NULL ? best : "none");

  pyboard_close(board);
  return 0;
}
