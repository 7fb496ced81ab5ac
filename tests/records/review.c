/* Reviews the game that its argument holds, and prints it. */
#include <pyboard.h>
#include <stdio.h>
#include <string.h>

int main(int count, char** arguments) {
  pyboard_reader* reader = NULL;
  pyboard_record* record = NULL;
  pyboard_engine* engine = NULL;
  const char* text = NULL;
  if (count != 2 || pyboard_reader_open(arguments[1], strlen(arguments[1]), "", 1, &reader) != PYBOARD_OK ||
      pyboard_reader_next(reader, &record) != PYBOARD_OK ||
      pyboard_engine_open(0, 0, &engine) != PYBOARD_OK ||
      pyboard_engine_review(engine, record, "{\"nodes\": 5000}", NULL, NULL, NULL, &text) != PYBOARD_OK ||
      pyboard_record_write(record, PYBOARD_PGN, &text) != PYBOARD_OK)
    return puts(pyboard_last_error()), 1;
  fputs(text, stdout);
  pyboard_engine_close(engine);
  pyboard_record_close(record);
  pyboard_reader_close(reader);
  return 0;
}
