/* pyboard's C interface: 5D chess, Table Gype and orthodox chess.
 *
 * Positions, moves and turns are the text of the engine's protocol. A call that fails returns its code,
 * leaves its board as it was, and puts a message in pyboard_last_error(). No exception leaves the library. A
 * board is for one thread at a time. A text that a call gives out lasts until the next call on that board.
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
#define PYBOARD_API_VERSION 1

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
  PYBOARD_INTERNAL_ERROR = 9
} pyboard_code;

typedef struct pyboard_board pyboard_board;
typedef struct pyboard_stop pyboard_stop;
typedef struct pyboard_batch pyboard_batch;

PYBOARD_API int pyboard_api_version(void);
PYBOARD_API const char* pyboard_version(void);
/* Of this thread's last failed call. */
PYBOARD_API const char* pyboard_last_error(void);

/* Boards. `game` is "chess5d", "gype" or "chess". `position` is what follows that word in the protocol, such
 * as "startpos". `seed` rolls Gype's dice where a move names no faces. */
PYBOARD_API pyboard_code pyboard_open(const char* game, const char* position, uint64_t seed,
                                      pyboard_board** board);
PYBOARD_API pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy);
PYBOARD_API void pyboard_close(pyboard_board* board);

/* One move, or "submit" to end a 5D turn. */
PYBOARD_API pyboard_code pyboard_push(pyboard_board* board, const char* word);
PYBOARD_API pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn);
/* Takes back one move or submit. */
PYBOARD_API pyboard_code pyboard_pop(pyboard_board* board);

PYBOARD_API pyboard_code pyboard_fen(pyboard_board* board, const char** text);
/* The start and every move since, as pyboard_open takes them. */
PYBOARD_API pyboard_code pyboard_position(pyboard_board* board, const char** text);
PYBOARD_API pyboard_code pyboard_diagram(pyboard_board* board, const char** text);
/* Seats are numbered from 0 in order of play; White is 0. */
PYBOARD_API pyboard_code pyboard_seat_to_move(const pyboard_board* board, int* seat);

/* Ends long calls from another thread. Wherever a call takes one, NULL will do. A request is for good. */
PYBOARD_API pyboard_code pyboard_stop_open(pyboard_stop** stop);
PYBOARD_API void pyboard_stop_request(pyboard_stop* stop);
PYBOARD_API void pyboard_stop_close(pyboard_stop* stop);

/* A callback returns 0 to go on, and anything else to end the call, which then still succeeds. */
typedef int (*pyboard_text_callback)(const char* text, void* user);

/* Every move that pyboard_push accepts. */
PYBOARD_API pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback,
                                           void* user);
/* Every distinct legal turn. There can be astronomically many. */
PYBOARD_API pyboard_code pyboard_each_turn(const pyboard_board* board, pyboard_stop* stop,
                                           pyboard_text_callback callback, void* user);

typedef enum pyboard_state {
  PYBOARD_PLAYING = 0,
  PYBOARD_CHECK = 1,
  PYBOARD_WON = 2,
  PYBOARD_DRAWN = 3
} pyboard_state;

/* `winner` is a seat, or -1. */
PYBOARD_API pyboard_code pyboard_status(const pyboard_board* board, pyboard_stop* stop, pyboard_state* state,
                                        int* winner);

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
  int threads;
  int hash_megabytes;
} pyboard_limits;

typedef struct pyboard_info {
  uint64_t nodes;
  double seconds;
  int depth;
  int score; /* the mover's, in hundredths of a pawn or, in Gype, of a turn */
  int mate;  /* in the mover's turns, negative when the mover is mated; 0 for no proof */
  int turn_count;
  const char* const* turns; /* the best line */
} pyboard_info;

typedef int (*pyboard_info_callback)(const pyboard_info* info, void* user);

/* `callback` may be NULL. `best` is a whole turn, or NULL when there is none. A stopped search succeeds. */
PYBOARD_API pyboard_code pyboard_search(pyboard_board* board, const pyboard_limits* limits,
                                        pyboard_stop* stop, pyboard_info_callback callback, void* user,
                                        const char** best);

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

#ifdef __cplusplus
}
#endif

#endif
