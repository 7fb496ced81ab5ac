/* Built against the first release's header. Its structs are followed by bytes that no field may come from. */
#include <pyboard.h>
#include <stdio.h>
#include <string.h>

static int note_mate(const pyboard_info* info, void* mate) {
  *(int*)mate = info->mate;
  return 0;
}

int main(void) {
  struct {
    pyboard_limits limits;
    char after[256];
  } search;
  struct {
    pyboard_batch_options options;
    char after[256];
  } many;
  memset(&search, 0xa5, sizeof(search));
  memset(&many, 0xa5, sizeof(many));
  /* Field by field, so that the padding is not cleared either. */
  search.limits.size = sizeof(search.limits);
  search.limits.nodes = 0;
  search.limits.depth = 3;
  search.limits.mate = search.limits.milliseconds = search.limits.threads = search.limits.hash_megabytes = 0;
  many.options.size = sizeof(many.options);
  many.options.seed = 1;
  many.options.threads = many.options.max_turns = many.options.random_start = 0;
  many.options.window_timelines = many.options.window_turns = 0;

  const char* position =
      "variant Standard moves (0T1)e2e3 submit (0T1)f7f6 submit (0T2)d1e2 submit (0T2)b8c6 submit";
  pyboard_board* board = NULL;
  pyboard_batch* batch = NULL;
  const char* best = NULL;
  int mate = 0, seats = 0, actions = 0, shape[3];
  if (pyboard_open("chess5d", position, 0, &board) ||
      pyboard_search(board, &search.limits, NULL, note_mate, &mate, &best) ||
      pyboard_batch_open(board, 2, &many.options, &batch) ||
      pyboard_batch_layout(batch, &seats, &actions, shape))
    return puts(pyboard_last_error()), 1;
  printf("mate %d: %s\n%d seats\n", mate, best, seats);
  pyboard_batch_close(batch);
  pyboard_close(board);
  return 0;
}
