/* Opens a 5DPGN, draws its multiverse and plays on against the engine: play_on FILE
 * Type a move such as Nf3, an empty line to submit, or "undo". */
#include <pyboard.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(pyboard_code code) {
  if (code == PYBOARD_OK) return;
  fprintf(stderr, "%s\n", pyboard_last_error());
  exit(1);
}

static pyboard_record* read_record(const char* path) {
  static char bytes[1 << 24];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(1);
  }
  const size_t size = fread(bytes, 1, sizeof(bytes), file);
  fclose(file);
  pyboard_reader* reader = NULL;
  pyboard_record* record = NULL;
  check(pyboard_reader_open(bytes, size, "chess5d", 0, &reader));
  check(pyboard_reader_next(reader, &record));
  const pyboard_remark* repair = NULL;
  for (int index = 0; (repair = pyboard_reader_remark(reader, index)) != NULL; ++index)
    fprintf(stderr, "warning: %s\n", repair->cause);
  pyboard_reader_close(reader);
  return record;
}

static pyboard_board* end_of(pyboard_record* record) {
  int last = 0;
  const pyboard_node* node = NULL;
  while (pyboard_record_node(record, last, &node) == PYBOARD_OK && node->variation_count > 0)
    last = node->variations[0];
  pyboard_board* board = NULL;
  check(pyboard_record_board(record, last, &board));
  return board;
}

/* A timeline is a row of its last few boards: a title, and a line of text for each rank. */
enum { SHOWN = 6, COLUMN = 18 };
typedef struct {
  int line, count, height;
  char boards[SHOWN][9][COLUMN];
} Row;

static void print_row(Row* row) {
  for (int text = 0; row->count > 0 && text <= row->height; ++text) {
    for (int index = row->count > SHOWN ? row->count - SHOWN : 0; index < row->count; ++index)
      printf("%-*s", COLUMN, row->boards[index % SHOWN][text]);
    puts(text == row->height ? "\n" : "");
  }
  row->count = 0;
}

static int add_to_row(const pyboard_snapshot* board, void* user) {
  Row* row = user;
  if (board->line != row->line) print_row(row);
  row->line = board->line;
  row->height = board->height;
  char (*texts)[COLUMN] = row->boards[row->count++ % SHOWN];
  snprintf(texts[0], COLUMN, "(%sT%d)%c%s", board->timeline_name, board->ply / 2, "wb"[board->ply % 2],
           board->required   ? " must"
           : board->playable ? " may"
                             : "");
  for (int rank = 0; rank < board->height; ++rank)
    snprintf(texts[board->height - rank], COLUMN, "%.*s", board->width, board->squares + 8 * rank);
  return 0;
}

/* Returns whether the game goes on. */
static int show(pyboard_board* board) {
  Row row = {0};
  check(pyboard_each_snapshot(board, add_to_row, &row));
  print_row(&row);
  pyboard_state state = PYBOARD_PLAYING;
  int winner = -1;
  check(pyboard_status(board, NULL, &state, &winner));
  puts((const char*[]){"Your move.", "Check!", "Checkmate.", "Stalemate."}[state]);
  return state == PYBOARD_PLAYING || state == PYBOARD_CHECK;
}

static void reply(pyboard_engine* engine, pyboard_board* board) {
  const pyboard_limits limits = {.size = sizeof(limits), .milliseconds = 300};
  const pyboard_result* result = NULL;
  check(pyboard_engine_search(engine, board, &limits, NULL, NULL, NULL, &result));
  if (result->line_count == 0) return;
  const pyboard_info* best = result->lines[0];
  const char* san = NULL;
  check(pyboard_san(board, best->turns[0], 0, &san));
  printf("The engine plays %s, and expects to win %d%% of the time.\n", san, best->wdl[0] / 10);
  check(pyboard_push_turn(board, best->turns[0]));
}

int main(int count, char** words) {
  if (count != 2) return fputs("usage: play_on FILE\n", stderr), 2;
  pyboard_record* record = read_record(words[1]);
  pyboard_board* board = end_of(record);
  pyboard_engine* engine = NULL;
  check(pyboard_engine_open(0, 0, &engine));
  char line[100];
  while (show(board) && fgets(line, sizeof(line), stdin) != NULL) {
    line[strcspn(line, "\r\n")] = '\0';
    const pyboard_code code = line[0] == '\0'             ? pyboard_push(board, "submit")
                              : strcmp(line, "undo") == 0 ? pyboard_pop(board)
                                                          : pyboard_push_san(board, line);
    if (code != PYBOARD_OK) puts(pyboard_last_error());
    if (code == PYBOARD_OK && line[0] == '\0') reply(engine, board);
  }
  pyboard_engine_close(engine);
  pyboard_close(board);
  pyboard_record_close(record);
  return 0;
}
