# pyboard's C interface for Cython: `from pyboard cimport capi`. pyboard.h documents it.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

cdef extern from "pyboard.h" nogil:
    int PYBOARD_API_VERSION

    ctypedef enum pyboard_code:
        PYBOARD_OK
        PYBOARD_BAD_ARGUMENT
        PYBOARD_BAD_POSITION
        PYBOARD_INVALID_MOVE
        PYBOARD_ILLEGAL_MOVE
        PYBOARD_AMBIGUOUS_MOVE
        PYBOARD_PAST_LIMIT
        PYBOARD_STOPPED
        PYBOARD_OUT_OF_MEMORY
        PYBOARD_INTERNAL_ERROR

    ctypedef enum pyboard_state:
        PYBOARD_PLAYING
        PYBOARD_CHECK
        PYBOARD_WON
        PYBOARD_DRAWN

    ctypedef struct pyboard_board
    ctypedef struct pyboard_stop
    ctypedef struct pyboard_batch

    ctypedef struct pyboard_limits:
        size_t size
        uint64_t nodes
        int depth
        int mate
        int milliseconds
        int threads
        int hash_megabytes

    ctypedef struct pyboard_info:
        uint64_t nodes
        double seconds
        int depth
        int score
        int mate
        int turn_count
        const char* const* turns
        int chance_count
        const int* chances

    ctypedef struct pyboard_batch_options:
        size_t size
        uint64_t seed
        int threads
        int max_turns
        int window_timelines
        int window_turns
        int random_start

    ctypedef int (*pyboard_text_callback)(const char* text, void* user) noexcept
    ctypedef int (*pyboard_info_callback)(const pyboard_info* info, void* user) noexcept

    int pyboard_api_version()
    const char* pyboard_version()
    const char* pyboard_last_error()

    pyboard_code pyboard_open(const char* game, const char* position, uint64_t seed, pyboard_board** board)
    pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy)
    void pyboard_close(pyboard_board* board)
    pyboard_code pyboard_push(pyboard_board* board, const char* word)
    pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn)
    pyboard_code pyboard_pop(pyboard_board* board)
    pyboard_code pyboard_fen(pyboard_board* board, const char** text)
    pyboard_code pyboard_position(pyboard_board* board, const char** text)
    pyboard_code pyboard_diagram(pyboard_board* board, const char** text)
    pyboard_code pyboard_seat_to_move(const pyboard_board* board, int* seat)

    pyboard_code pyboard_stop_open(pyboard_stop** stop)
    void pyboard_stop_request(pyboard_stop* stop)
    void pyboard_stop_close(pyboard_stop* stop)

    pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback, void* user)
    pyboard_code pyboard_each_turn(
        const pyboard_board* board, pyboard_stop* stop, pyboard_text_callback callback, void* user)
    pyboard_code pyboard_status(
        const pyboard_board* board, pyboard_stop* stop, pyboard_state* state, int* winner)
    pyboard_code pyboard_perft(
        const pyboard_board* board, int depth, int rolls, int threads, int hash_megabytes,
        pyboard_stop* stop, uint64_t* leaves)
    pyboard_code pyboard_search(
        pyboard_board* board, const pyboard_limits* limits, pyboard_stop* stop,
        pyboard_info_callback callback, void* user, const char** best)

    pyboard_code pyboard_batch_open(
        const pyboard_board* start, int64_t games, const pyboard_batch_options* options, pyboard_batch** batch)
    void pyboard_batch_close(pyboard_batch* batch)
    pyboard_code pyboard_batch_layout(const pyboard_batch* batch, int* seats, int* actions, int* shape)
    pyboard_code pyboard_batch_reset(pyboard_batch* batch)
    pyboard_code pyboard_batch_observe(pyboard_batch* batch, int8_t* planes)
    pyboard_code pyboard_batch_legal_mask(pyboard_batch* batch, uint8_t* mask)
    pyboard_code pyboard_batch_seats_to_move(pyboard_batch* batch, int8_t* seats)
    pyboard_code pyboard_batch_step(
        pyboard_batch* batch, const int64_t* actions, float* rewards, int8_t* endings, int8_t* seats)
    pyboard_code pyboard_batch_playout(pyboard_batch* batch, int8_t* winners, int32_t* turns)
    pyboard_code pyboard_batch_board(pyboard_batch* batch, int64_t index, pyboard_board** board)
