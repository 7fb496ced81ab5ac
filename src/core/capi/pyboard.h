/* pyboard's C interface: 5D chess, Table Gype and orthodox chess.
 *
 * Positions, moves and turns are the text of the engine's protocol. A call that fails returns its code,
 * leaves its board as it was, and puts a message in pyboard_last_error(). No exception leaves the library. A
 * handle is for one thread at a time. A text or a struct that a call gives out lasts until the next call on
 * that handle. Texts are UTF-8.
 *
 * Later versions add fields to the ends of structs. One that you pass in starts with its `size`, and only the
 * fields that it covers are read. One that you are given comes by pointer.
 */
#ifndef PYBOARD_H
#define PYBOARD_H

#include <stddef.h>
#include <stdint.h>

#include "pyboard_export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when something is added. Nothing is ever taken away or changed. */
#define PYBOARD_API_VERSION 3

typedef enum pyboard_code {
  PYBOARD_OK = 0,
  PYBOARD_BAD_ARGUMENT = 1,
  PYBOARD_BAD_POSITION = 2,
  PYBOARD_INVALID_MOVE = 3,
  PYBOARD_ILLEGAL_MOVE = 4,
  PYBOARD_AMBIGUOUS_MOVE = 5,
  PYBOARD_PAST_LIMIT = 6,
  PYBOARD_STOPPED = 7,
  PYBOARD_OUT_OF_MEMORY = 8,
  PYBOARD_INTERNAL_ERROR = 9,
  PYBOARD_BAD_RECORD = 10
} pyboard_code;

typedef struct pyboard_board pyboard_board;
typedef struct pyboard_stop pyboard_stop;
typedef struct pyboard_batch pyboard_batch;
typedef struct pyboard_engine pyboard_engine;
typedef struct pyboard_reader pyboard_reader;
typedef struct pyboard_record pyboard_record;
typedef struct pyboard_setup pyboard_setup;
typedef struct pyboard_referee pyboard_referee;

PYBOARD_API int pyboard_api_version(void);
PYBOARD_API const char* pyboard_version(void);
/* Of this thread's last failed call. */
PYBOARD_API const char* pyboard_last_error(void);

/* Boards. `game` is "chess5d", "gype" or "chess". `position` is what follows that word in the protocol, such
 * as "startpos". `seed` rolls Gype's dice where a move names no faces. */
PYBOARD_API pyboard_code pyboard_open(const char* game, const char* position, uint64_t seed,
                                      pyboard_board** board);
/* `rules` lists any of chaos, noblock and random, with commas. */
PYBOARD_API pyboard_code pyboard_open_gype(int seats, const char* rules, uint64_t seed,
                                           pyboard_board** board);
PYBOARD_API pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy);
/* A new board, as if the mover had passed. A search of it gives the threat. In check, it is an illegal move.
 */
PYBOARD_API pyboard_code pyboard_after_pass(const pyboard_board* board, pyboard_board** passed);
PYBOARD_API void pyboard_close(pyboard_board* board);

/* One move, or "submit" to end a 5D turn. */
PYBOARD_API pyboard_code pyboard_push(pyboard_board* board, const char* word);
PYBOARD_API pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn);
/* A move or the moves of a turn as a game file has them, such as "Nf3". It submits nothing. */
PYBOARD_API pyboard_code pyboard_push_san(pyboard_board* board, const char* san);
/* Takes back one move or submit. */
PYBOARD_API pyboard_code pyboard_pop(pyboard_board* board);

/* Gype, before play: puts a seat's dice in an order such as "STBFFBTS" or, with NULL, in the engine's. */
PYBOARD_API pyboard_code pyboard_reorder(pyboard_board* board, int seat, const char* order);

/* All that a frontend draws, with the moves of an unfinished turn. The manual's page on frontends lists the
 * fields. */
PYBOARD_API pyboard_code pyboard_view(pyboard_board* board, const char** json);
/* Gype: what can follow a die's cell and its landings so far, as in "d1" or "d1:d3". */
PYBOARD_API pyboard_code pyboard_choices(pyboard_board* board, const char* chain, const char** json);
/* Why pyboard_push would refuse the word, or NULL when it would not. */
PYBOARD_API pyboard_code pyboard_why_not(pyboard_board* board, const char* word, const char** reason);
/* A move, or the moves of a turn, as a game file has them. `full` names every 5D board and first square. */
PYBOARD_API pyboard_code pyboard_san(pyboard_board* board, const char* moves, int full, const char** text);

/* In 5D, both are of the start of the turn. A file numbers an even game's timelines from -0 and +0. */
PYBOARD_API pyboard_code pyboard_fen(pyboard_board* board, const char** text);
PYBOARD_API pyboard_code pyboard_file_fen(pyboard_board* board, const char** text);
/* The start and every move since, as pyboard_open takes them. */
PYBOARD_API pyboard_code pyboard_position(pyboard_board* board, const char** text);
PYBOARD_API pyboard_code pyboard_diagram(pyboard_board* board, const char** text);
PYBOARD_API pyboard_code pyboard_game_name(pyboard_board* board, const char** text);
/* Seats are numbered from 0 in order of play; White is 0. */
PYBOARD_API pyboard_code pyboard_seat_to_move(const pyboard_board* board, int* seat);

/* Ends long calls from another thread. Wherever a call takes one, NULL will do. A request is for good. */
PYBOARD_API pyboard_code pyboard_stop_open(pyboard_stop** stop);
PYBOARD_API void pyboard_stop_request(pyboard_stop* stop);
/* Each call that is given this stop from now on ends by itself after so long. */
PYBOARD_API void pyboard_stop_after(pyboard_stop* stop, double seconds);
PYBOARD_API void pyboard_stop_close(pyboard_stop* stop);

/* A callback returns 0 to go on, and anything else to end the call, which then still succeeds. Where the
 * caller has under 3 MB of stack left, a search and its callback run on a thread of the library's while it
 * waits. */
typedef int (*pyboard_text_callback)(const char* text, void* user);

/* Every move that pyboard_push accepts. */
PYBOARD_API pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback,
                                           void* user);
/* Those of them after which the turn can still be finished. */
PYBOARD_API pyboard_code pyboard_each_viable_move(const pyboard_board* board, pyboard_stop* stop,
                                                  pyboard_text_callback callback, void* user);
/* The name of each built-in 5D start, for the position "variant NAME". */
PYBOARD_API pyboard_code pyboard_each_variant(pyboard_text_callback callback, void* user);
/* Every distinct legal turn. There can be astronomically many. */
PYBOARD_API pyboard_code pyboard_each_turn(const pyboard_board* board, pyboard_stop* stop,
                                           pyboard_text_callback callback, void* user);

/* One board of a 5D game, for a frontend with no JSON parser. */
typedef struct pyboard_snapshot {
  int line; /* its timeline, as a move has it */
  int ply;  /* twice its T, plus one for Black */
  int width, height;
  int active, playable, required;
  const char* timeline_name; /* as a file has it */
  const char* squares;       /* 64 letters from a1, eight to a rank, with '.' for an empty square */
} pyboard_snapshot;

typedef int (*pyboard_snapshot_callback)(const pyboard_snapshot* snapshot, void* user);

/* By rising timeline, and then by time. */
PYBOARD_API pyboard_code pyboard_each_snapshot(const pyboard_board* board, pyboard_snapshot_callback callback,
                                               void* user);

typedef enum pyboard_state {
  PYBOARD_PLAYING = 0,
  PYBOARD_CHECK = 1,
  PYBOARD_WON = 2,
  PYBOARD_DRAWN = 3
} pyboard_state;

/* `winner` is a seat, or -1. */
PYBOARD_API pyboard_code pyboard_status(const pyboard_board* board, pyboard_stop* stop, pyboard_state* state,
                                        int* winner);

/* The same in words: `status`, `termination`, `winner` and `result`. */
PYBOARD_API pyboard_code pyboard_standing(pyboard_board* board, pyboard_stop* stop, const char** json);

/* `rolls` counts every outcome of Gype's dice. A `hash_megabytes` of 0 uses no table. */
PYBOARD_API pyboard_code pyboard_perft(const pyboard_board* board, int depth, int rolls, int threads,
                                       int hash_megabytes, pyboard_stop* stop, uint64_t* leaves);

/* Set `size` to sizeof(pyboard_limits) and leave the rest 0 for no limit, or for the default. With no limit
 * at all, a search runs until it is stopped. */
typedef struct pyboard_limits {
  size_t size;
  uint64_t nodes;
  int depth;
  int mate;
  int milliseconds;
  int threads; /* this and the next are for pyboard_search; an engine has its own */
  int hash_megabytes;
  /* Since version 2. */
  uint64_t seed; /* for lower skills and the baseline players */
  int multipv;
  int limit_skill; /* not 0 to play at `skill`, which is from 0 to 20 */
  int skill;
  int on_clock; /* not 0 to spend a share of the mover's clock */
  int clock_milliseconds;
  int increment_milliseconds;
  int delay_milliseconds;
  int turns_to_go;
  int all_mates;          /* with `mate`: a line for each first turn that mates, and for no other */
  int proof;              /* with `mate`: keep it for pyboard_engine_proof */
  const char* player;     /* "search", "greedy" or "random" */
  const char* root_turns; /* the only first turns to search, one to a line */
} pyboard_limits;

typedef struct pyboard_info {
  uint64_t nodes;
  double seconds;
  int depth;
  int score; /* the mover's, in centipawns or, in Gype, hundredths of a turn */
  int mate;  /* in the mover's turns, negative when the mover is mated; 0 for no proof */
  int turn_count;
  const char* const* turns; /* the best line */
  /* Since version 2. In Gype, each seat's chance of winning, in thousandths. Other games have none. */
  int chance_count;
  const int* chances;
  const int* wdl; /* the mover's win, draw and loss, in thousandths; NULL for a baseline player */
} pyboard_info;

typedef int (*pyboard_info_callback)(const pyboard_info* info, void* user);

/* `callback` may be NULL. `best` is a whole turn, or NULL when there is none.  A stopped search succeeds,
 * unless it knows no turn yet: that is PYBOARD_STOPPED, with `best` NULL. Searches of one board that have
 * `milliseconds` share a table, which lasts until the board is closed. */
PYBOARD_API pyboard_code pyboard_search(pyboard_board* board, const pyboard_limits* limits,
                                        pyboard_stop* stop, pyboard_info_callback callback, void* user,
                                        const char** best);

/* Engines. One keeps its table, histories and threads from search to search, for any game. */
typedef enum pyboard_verdict { PYBOARD_UNKNOWN = 0, PYBOARD_PROVED = 1, PYBOARD_REFUTED = 2 } pyboard_verdict;

typedef struct pyboard_result {
  uint64_t nodes;
  double seconds;
  int depth;
  int line_count;                   /* 0 when there is no legal turn */
  const pyboard_info* const* lines; /* the best first */
  /* For a search with `mate`. */
  pyboard_verdict verdict;
  int complete; /* the lines have every first turn that mates */
  int shortest; /* every mate shorter than the first line has been refuted */
} pyboard_result;

typedef int (*pyboard_result_callback)(const pyboard_result* result, void* user);

/* 0 gives the default of either. */
PYBOARD_API pyboard_code pyboard_engine_open(int threads, int hash_megabytes, pyboard_engine** engine);
PYBOARD_API void pyboard_engine_close(pyboard_engine* engine);
PYBOARD_API pyboard_code pyboard_engine_clear(pyboard_engine* engine);
/* The bytes of a network's file, in place of its game's built-in one. NULL brings that back. */
PYBOARD_API pyboard_code pyboard_engine_use_network(pyboard_engine* engine, const void* bytes, size_t size);
/* As pyboard_search. With `mate`, it runs the mate solver. */
PYBOARD_API pyboard_code pyboard_engine_search(pyboard_engine* engine, const pyboard_board* board,
                                               const pyboard_limits* limits, pyboard_stop* stop,
                                               pyboard_result_callback callback, void* user,
                                               const pyboard_result** result);
/* Since version 3. The same with JSON, which has every limit and every field. The manual's page on frontends
 * lists both. `callback` may be NULL, and gets the report of each depth. */
PYBOARD_API pyboard_code pyboard_engine_search_json(pyboard_engine* engine, const pyboard_board* board,
                                                    const char* limits, pyboard_stop* stop,
                                                    pyboard_text_callback callback, void* user,
                                                    const char** report);
/* Since version 3. Judges each turn of the main line within `limits`, which is JSON, and marks the record.
 * `callback` may be NULL, and gets each turn's judgement. `review` has them all as `turns`, and each player's
 * sums as `players`. A review that is stopped, also by its callback, is PYBOARD_STOPPED and marks nothing. */
PYBOARD_API pyboard_code pyboard_engine_review(pyboard_engine* engine, pyboard_record* record,
                                               const char* limits, pyboard_stop* stop,
                                               pyboard_text_callback callback, void* user,
                                               const char** review);
/* The last search's game and its mate, with every defence. NULL with no mate, or where that is too large. */
PYBOARD_API pyboard_code pyboard_engine_proof(pyboard_engine* engine, pyboard_record** record);

/* Game files, in UTF-8. `game` is NULL to guess, and `strict` makes a repair an error. The bytes are
   copied. */
PYBOARD_API pyboard_code pyboard_reader_open(const void* bytes, size_t size, const char* game, int strict,
                                             pyboard_reader** reader);
PYBOARD_API void pyboard_reader_close(pyboard_reader* reader);
/* `record` is NULL at the end. A bad game is PYBOARD_BAD_RECORD, and does not stop the rest. */
PYBOARD_API pyboard_code pyboard_reader_next(pyboard_reader* reader, pyboard_record** record);

typedef struct pyboard_remark {
  int64_t line, column; /* from 1 */
  const char* cause;
  const char* excerpt;
} pyboard_remark;

/* The last game's error, or each of its repairs. NULL past the last. */
PYBOARD_API const pyboard_remark* pyboard_reader_remark(const pyboard_reader* reader, int index);
/* Since version 3. All of them, as a JSON list. */
PYBOARD_API pyboard_code pyboard_reader_remarks(pyboard_reader* reader, const char** json);

/* Since version 3. Our share links are deflated, so to read them, give zlib's `uncompress` or its like. It
 * serves the whole process. */
typedef int (*pyboard_inflater)(unsigned char* out, unsigned long* size, const unsigned char* in,
                                unsigned long in_size);
PYBOARD_API void pyboard_set_inflater(pyboard_inflater inflater);

/* Records. A game is a tree of numbered nodes, each the position after one turn. The start is node 0. */
typedef struct pyboard_node {
  int parent;       /* -1 for the start */
  const char* turn; /* with Gype's rolls */
  const char* starting_comment;
  const char* comment;
  int nag_count;
  const int* nags;
  int variation_count;
  const int* variations; /* the first is the main line, unless the game ended here */
  /* Since version 3. Both are NULL unless the game ended here. The variations are then only analysis. */
  const char* result;
  const char* termination;
} pyboard_node;

typedef enum pyboard_form { PYBOARD_PGN = 0, PYBOARD_FULL_PGN = 1, PYBOARD_JSON = 2 } pyboard_form;

/* Of a board's start and its finished turns. */
PYBOARD_API pyboard_code pyboard_record_open(const pyboard_board* board, pyboard_record** record);
PYBOARD_API void pyboard_record_close(pyboard_record* record);
PYBOARD_API pyboard_code pyboard_record_write(pyboard_record* record, pyboard_form form, const char** text);
/* Both are NULL past the last. */
PYBOARD_API pyboard_code pyboard_record_header(pyboard_record* record, int index, const char** key,
                                               const char** value);
/* A `value` of NULL removes it. */
PYBOARD_API pyboard_code pyboard_record_set_header(pyboard_record* record, const char* key,
                                                   const char* value);
PYBOARD_API pyboard_code pyboard_record_node(pyboard_record* record, int node, const pyboard_node** found);
/* Since version 3. The same as JSON, which also has the notes on each move of a 5D turn. */
PYBOARD_API pyboard_code pyboard_record_node_json(pyboard_record* record, int node, const char** json);
/* Since version 3. One of the edits that a page asks for, as JSON with no `record`. */
PYBOARD_API pyboard_code pyboard_record_edit(pyboard_record* record, const char* edit, const char** json);
/* A node's turn as the file has it. */
PYBOARD_API pyboard_code pyboard_record_san(pyboard_record* record, int node, const char** text);
/* A new board at a node, for pyboard_close. */
PYBOARD_API pyboard_code pyboard_record_board(pyboard_record* record, int node, pyboard_board** board);
/* `turn` is in either spelling. One that is there already gives its node. */
PYBOARD_API pyboard_code pyboard_record_add(pyboard_record* record, int parent, const char* turn, int* node);
/* What follows it goes with it. The other nodes keep their numbers. */
PYBOARD_API pyboard_code pyboard_record_remove(pyboard_record* record, int node);
PYBOARD_API pyboard_code pyboard_record_promote(pyboard_record* record, int node);
/* Whatever is NULL stays as it is. */
PYBOARD_API pyboard_code pyboard_record_annotate(pyboard_record* record, int node,
                                                 const char* starting_comment, const char* comment,
                                                 const int* nags, int nag_count);

/* Since version 3. A referee takes turns from players who are not trusted, and rolls the dice itself. Seats
 * count from 0. `clock` is such as "300+2", or NULL for none. `now` gives seconds from any origin, and may be
 * NULL for the system's steady clock. Every call first notices a clock that has run out. */
typedef double (*pyboard_now)(void* user);
PYBOARD_API pyboard_code pyboard_referee_open(const pyboard_board* board, const char* clock, pyboard_now now,
                                              void* user, pyboard_referee** referee);
PYBOARD_API void pyboard_referee_close(pyboard_referee* referee);
/* A whole turn in either spelling, with no rolls. */
PYBOARD_API pyboard_code pyboard_referee_play(pyboard_referee* referee, int seat, const char* turn);
PYBOARD_API pyboard_code pyboard_referee_resign(pyboard_referee* referee, int seat);
PYBOARD_API pyboard_code pyboard_referee_offer_draw(pyboard_referee* referee, int seat);
PYBOARD_API pyboard_code pyboard_referee_set_header(pyboard_referee* referee, const char* key,
                                                    const char* value);
/* The result, the mover, the clocks and the offers. */
PYBOARD_API pyboard_code pyboard_referee_standing(pyboard_referee* referee, const char** json);
/* Both are copies, which you close. The board does not know the dice to come. */
PYBOARD_API pyboard_code pyboard_referee_board(pyboard_referee* referee, pyboard_board** board);
PYBOARD_API pyboard_code pyboard_referee_record(pyboard_referee* referee, pyboard_record** record);
/* It holds the key of the dice, so no player may see it. The time until it is restored costs nobody. */
PYBOARD_API pyboard_code pyboard_referee_store(pyboard_referee* referee, const char** json);
PYBOARD_API pyboard_code pyboard_referee_restore(const char* json, pyboard_now now, void* user,
                                                 pyboard_referee** referee);

/* Setting up a position of "chess5d" or "gype", from an empty board or from a `fen` that may be unsound. A 5D
 * board is named as in 5DFEN, such as "0:1:w". */
PYBOARD_API pyboard_code pyboard_setup_open(const char* game, const char* fen, pyboard_setup** setup);
PYBOARD_API void pyboard_setup_close(pyboard_setup* setup);
/* `piece` is such as "K*" or "sF", or NULL to clear the square. With no `board`, it is the last. */
PYBOARD_API pyboard_code pyboard_setup_put(pyboard_setup* setup, const char* square, const char* piece,
                                           const char* board);
/* It starts as a copy of the nearest. */
PYBOARD_API pyboard_code pyboard_setup_add_board(pyboard_setup* setup, const char* board);
PYBOARD_API pyboard_code pyboard_setup_remove_board(pyboard_setup* setup, const char* board);
/* In 5D: "size" and "promotions". In Gype: "turn", "seats" and "rules". */
PYBOARD_API pyboard_code pyboard_setup_set(pyboard_setup* setup, const char* name, const char* value);
/* Its pieces, `fen`, `problem` and `warnings`. */
PYBOARD_API pyboard_code pyboard_setup_view(pyboard_setup* setup, const char** json);
/* Fails with what is still wrong, if anything is. */
PYBOARD_API pyboard_code pyboard_setup_board(pyboard_setup* setup, pyboard_board** board);

/* One of the questions that the server answers. `callback` gets each line of JSON. Only "search" has more
 * than one, needs an engine, and heeds `stop`. */
PYBOARD_API pyboard_code pyboard_ask(pyboard_engine* engine, const char* question, const void* request,
                                     size_t size, pyboard_stop* stop, pyboard_text_callback callback,
                                     void* user);

/* Batches: many games from one start, as numbered actions and planes of bytes. The manual's page on learning
 * gives their layout. Each array has a row for each game. Set `size` and leave the rest 0 for the defaults.
 */
typedef struct pyboard_batch_options {
  size_t size;
  uint64_t seed;
  int threads;
  int max_turns;
  int window_timelines;
  int window_turns;
  int random_start;
  /* Since version 2. It is wide so that it cannot lie in an older struct's padding. */
  int64_t follow_present;
} pyboard_batch_options;

PYBOARD_API pyboard_code pyboard_batch_open(const pyboard_board* start, int64_t games,
                                            const pyboard_batch_options* options, pyboard_batch** batch);
PYBOARD_API void pyboard_batch_close(pyboard_batch* batch);
PYBOARD_API pyboard_code pyboard_batch_layout(const pyboard_batch* batch, int* seats, int* actions,
                                              int shape[3]);
PYBOARD_API pyboard_code pyboard_batch_reset(pyboard_batch* batch);
PYBOARD_API pyboard_code pyboard_batch_observe(pyboard_batch* batch, int8_t* planes);
PYBOARD_API pyboard_code pyboard_batch_legal_mask(pyboard_batch* batch, uint8_t* mask);
PYBOARD_API pyboard_code pyboard_batch_seats_to_move(pyboard_batch* batch, int8_t* seats);
/* `rewards` has a column for each seat. An ending is 0 for none, 1 for a finished game and 2 for a truncated
 * one; either starts again. If one action is illegal, no game advances. */
PYBOARD_API pyboard_code pyboard_batch_step(pyboard_batch* batch, const int64_t* actions, float* rewards,
                                            int8_t* endings, int8_t* seats);
/* Plays a copy of each game at random, to its end or to the turn limit. A winner is a seat, or -1. */
PYBOARD_API pyboard_code pyboard_batch_playout(pyboard_batch* batch, int8_t* winners, int32_t* turns);
/* A copy of one game, for pyboard_close. */
PYBOARD_API pyboard_code pyboard_batch_board(pyboard_batch* batch, int64_t index, pyboard_board** board);
/* The copy has new dice, which follow from the batch's seed. To keep the dice, store and restore it. */
PYBOARD_API pyboard_code pyboard_batch_copy(const pyboard_batch* batch, pyboard_batch** copy);
PYBOARD_API pyboard_code pyboard_batch_reseed(pyboard_batch* batch, uint64_t seed);
/* Only the games whose `where` is not 0 advance. With NULL, all do. */
PYBOARD_API pyboard_code pyboard_batch_step_some(pyboard_batch* batch, const int64_t* actions,
                                                 const uint8_t* where, float* rewards, int8_t* endings,
                                                 int8_t* seats);
/* The `player` "search", "greedy" or "random" finishes each of those games' turns. */
PYBOARD_API pyboard_code pyboard_batch_play(pyboard_batch* batch, const char* player, int skill,
                                            uint64_t nodes, const uint8_t* where, float* rewards,
                                            int8_t* endings, int8_t* seats);
/* A game that the last step ended is seen as it ended. */
PYBOARD_API pyboard_code pyboard_batch_observe_final(pyboard_batch* batch, int8_t* planes);
/* Gype: how much of the way each seat's dice have come, from 0 to 1. */
PYBOARD_API pyboard_code pyboard_batch_progress(pyboard_batch* batch, int final, float* shares);
/* A game that is set gets new dice. When it ends, it starts again from the batch's start. */
PYBOARD_API pyboard_code pyboard_batch_set_board(pyboard_batch* batch, int64_t index,
                                                 const pyboard_board* board);
PYBOARD_API pyboard_code pyboard_batch_copy_games(pyboard_batch* batch, const int64_t* targets,
                                                  const pyboard_batch* source, const int64_t* sources,
                                                  size_t count);
/* The state of all games, for a batch with the same start, size and options. */
PYBOARD_API pyboard_code pyboard_batch_store(pyboard_batch* batch, const char** text);
PYBOARD_API pyboard_code pyboard_batch_restore(pyboard_batch* batch, const char* text);

#ifdef __cplusplus
}
#endif

#endif
