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
        PYBOARD_BAD_RECORD

    ctypedef struct pyboard_board
    ctypedef struct pyboard_stop
    ctypedef struct pyboard_batch
    ctypedef struct pyboard_engine
    ctypedef struct pyboard_reader
    ctypedef struct pyboard_record
    ctypedef struct pyboard_referee
    ctypedef struct pyboard_setup

    int pyboard_api_version()
    const char* pyboard_version()
    const char* pyboard_last_error()
    pyboard_code pyboard_open(const char* game, const char* position, uint64_t seed, pyboard_board** board)
    pyboard_code pyboard_open_gype(int seats, const char* rules, uint64_t seed, pyboard_board** board)
    pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy)
    void pyboard_close(pyboard_board* board)
    pyboard_code pyboard_push(pyboard_board* board, const char* word)
    pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn)
    pyboard_code pyboard_push_san(pyboard_board* board, const char* san)
    pyboard_code pyboard_pop(pyboard_board* board)
    pyboard_code pyboard_reorder(pyboard_board* board, int seat, const char* order)
    pyboard_code pyboard_view(pyboard_board* board, const char** json)
    pyboard_code pyboard_choices(pyboard_board* board, const char* chain, const char** json)
    pyboard_code pyboard_why_not(pyboard_board* board, const char* word, const char** reason)
    pyboard_code pyboard_san(pyboard_board* board, const char* moves, int full, const char** text)
    pyboard_code pyboard_fen(pyboard_board* board, const char** text)
    pyboard_code pyboard_file_fen(pyboard_board* board, const char** text)
    pyboard_code pyboard_position(pyboard_board* board, const char** text)
    pyboard_code pyboard_diagram(pyboard_board* board, const char** text)
    pyboard_code pyboard_game_name(pyboard_board* board, const char** text)
    pyboard_code pyboard_seat_to_move(const pyboard_board* board, int* seat)
    pyboard_code pyboard_stop_open(pyboard_stop** stop)
    void pyboard_stop_request(pyboard_stop* stop)
    void pyboard_stop_after(pyboard_stop* stop, double seconds)
    void pyboard_stop_close(pyboard_stop* stop)
    ctypedef int (*pyboard_text_callback)(const char* text, void* user) noexcept
    pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback, void* user)
    pyboard_code pyboard_each_viable_move(
        const pyboard_board* board, pyboard_stop* stop, pyboard_text_callback callback, void* user)
    pyboard_code pyboard_each_variant(pyboard_text_callback callback, void* user)
    pyboard_code pyboard_each_turn(
        const pyboard_board* board, pyboard_stop* stop, pyboard_text_callback callback, void* user)

    ctypedef struct pyboard_snapshot:
        int line
        int ply
        int width, height
        int active, playable, required
        const char* timeline_name
        const char* squares

    ctypedef int (*pyboard_snapshot_callback)(const pyboard_snapshot* snapshot, void* user) noexcept
    pyboard_code pyboard_each_snapshot(const pyboard_board* board, pyboard_snapshot_callback callback, void* user)

    ctypedef enum pyboard_state:
        PYBOARD_PLAYING
        PYBOARD_CHECK
        PYBOARD_WON
        PYBOARD_DRAWN

    pyboard_code pyboard_status(
        const pyboard_board* board, pyboard_stop* stop, pyboard_state* state, int* winner)
    pyboard_code pyboard_standing(pyboard_board* board, pyboard_stop* stop, const char** json)
    pyboard_code pyboard_perft(
        const pyboard_board* board, int depth, int rolls, int threads, int hash_megabytes,
        pyboard_stop* stop, uint64_t* leaves)

    ctypedef struct pyboard_limits:
        size_t size
        uint64_t nodes
        int depth
        int mate
        int milliseconds
        int threads
        int hash_megabytes
        uint64_t seed
        int multipv
        int limit_skill
        int skill
        int on_clock
        int clock_milliseconds
        int increment_milliseconds
        int delay_milliseconds
        int turns_to_go
        int all_mates
        int proof
        const char* player
        const char* root_turns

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
        const int* wdl

    ctypedef int (*pyboard_info_callback)(const pyboard_info* info, void* user) noexcept
    pyboard_code pyboard_search(
        pyboard_board* board, const pyboard_limits* limits, pyboard_stop* stop,
        pyboard_info_callback callback, void* user, const char** best)

    ctypedef enum pyboard_verdict:
        PYBOARD_UNKNOWN
        PYBOARD_PROVED
        PYBOARD_REFUTED

    ctypedef struct pyboard_result:
        uint64_t nodes
        double seconds
        int depth
        int line_count
        const pyboard_info* const* lines
        pyboard_verdict verdict
        int complete
        int shortest

    ctypedef int (*pyboard_result_callback)(const pyboard_result* result, void* user) noexcept
    pyboard_code pyboard_engine_open(int threads, int hash_megabytes, pyboard_engine** engine)
    void pyboard_engine_close(pyboard_engine* engine)
    pyboard_code pyboard_engine_clear(pyboard_engine* engine)
    pyboard_code pyboard_engine_use_network(pyboard_engine* engine, const void* bytes, size_t size)
    pyboard_code pyboard_engine_search(
        pyboard_engine* engine, const pyboard_board* board, const pyboard_limits* limits,
        pyboard_stop* stop, pyboard_result_callback callback, void* user, const pyboard_result** result)
    pyboard_code pyboard_engine_search_json(
        pyboard_engine* engine, const pyboard_board* board, const char* limits, pyboard_stop* stop,
        pyboard_text_callback callback, void* user, const char** report)
    pyboard_code pyboard_engine_review(
        pyboard_engine* engine, pyboard_record* record, const char* limits, pyboard_stop* stop,
        pyboard_text_callback callback, void* user, const char** review)
    pyboard_code pyboard_engine_proof(pyboard_engine* engine, pyboard_record** record)
    pyboard_code pyboard_reader_open(
        const void* bytes, size_t size, const char* game, int strict, pyboard_reader** reader)
    void pyboard_reader_close(pyboard_reader* reader)
    pyboard_code pyboard_reader_next(pyboard_reader* reader, pyboard_record** record)

    ctypedef struct pyboard_remark:
        int64_t line, column
        const char* cause
        const char* excerpt

    const pyboard_remark* pyboard_reader_remark(const pyboard_reader* reader, int index)
    pyboard_code pyboard_reader_remarks(pyboard_reader* reader, const char** json)
    ctypedef int (*pyboard_inflater)(
        unsigned char* out, unsigned long* size, const unsigned char* packed, unsigned long packed_size) noexcept
    void pyboard_set_inflater(pyboard_inflater inflater)

    ctypedef struct pyboard_node:
        int parent
        const char* turn
        const char* starting_comment
        const char* comment
        int nag_count
        const int* nags
        int variation_count
        const int* variations
        const char* result
        const char* termination

    ctypedef enum pyboard_form:
        PYBOARD_PGN
        PYBOARD_FULL_PGN
        PYBOARD_JSON

    pyboard_code pyboard_record_open(const pyboard_board* board, pyboard_record** record)
    void pyboard_record_close(pyboard_record* record)
    pyboard_code pyboard_record_write(pyboard_record* record, pyboard_form form, const char** text)
    pyboard_code pyboard_record_header(
        pyboard_record* record, int index, const char** key, const char** value)
    pyboard_code pyboard_record_set_header(pyboard_record* record, const char* key, const char* value)
    pyboard_code pyboard_record_node(pyboard_record* record, int node, const pyboard_node** found)
    pyboard_code pyboard_record_node_json(pyboard_record* record, int node, const char** json)
    pyboard_code pyboard_record_edit(pyboard_record* record, const char* edit, const char** json)
    pyboard_code pyboard_record_san(pyboard_record* record, int node, const char** text)
    pyboard_code pyboard_record_board(pyboard_record* record, int node, pyboard_board** board)
    pyboard_code pyboard_record_add(pyboard_record* record, int parent, const char* turn, int* node)
    pyboard_code pyboard_record_remove(pyboard_record* record, int node)
    pyboard_code pyboard_record_promote(pyboard_record* record, int node)
    pyboard_code pyboard_record_annotate(
        pyboard_record* record, int node, const char* starting_comment, const char* comment,
        const int* nags, int nag_count)
    ctypedef double (*pyboard_now)(void* user) noexcept
    pyboard_code pyboard_referee_open(
        const pyboard_board* board, const char* clock, pyboard_now now, void* user, pyboard_referee** referee)
    void pyboard_referee_close(pyboard_referee* referee)
    pyboard_code pyboard_referee_play(pyboard_referee* referee, int seat, const char* turn)
    pyboard_code pyboard_referee_resign(pyboard_referee* referee, int seat)
    pyboard_code pyboard_referee_offer_draw(pyboard_referee* referee, int seat)
    pyboard_code pyboard_referee_set_header(pyboard_referee* referee, const char* key, const char* value)
    pyboard_code pyboard_referee_standing(pyboard_referee* referee, const char** json)
    pyboard_code pyboard_referee_board(pyboard_referee* referee, pyboard_board** board)
    pyboard_code pyboard_referee_record(pyboard_referee* referee, pyboard_record** record)
    pyboard_code pyboard_referee_store(pyboard_referee* referee, const char** json)
    pyboard_code pyboard_referee_restore(const char* json, pyboard_now now, void* user, pyboard_referee** referee)
    pyboard_code pyboard_setup_open(const char* game, const char* fen, pyboard_setup** setup)
    void pyboard_setup_close(pyboard_setup* setup)
    pyboard_code pyboard_setup_put(
        pyboard_setup* setup, const char* square, const char* piece, const char* board)
    pyboard_code pyboard_setup_add_board(pyboard_setup* setup, const char* board)
    pyboard_code pyboard_setup_remove_board(pyboard_setup* setup, const char* board)
    pyboard_code pyboard_setup_set(pyboard_setup* setup, const char* name, const char* value)
    pyboard_code pyboard_setup_view(pyboard_setup* setup, const char** json)
    pyboard_code pyboard_setup_board(pyboard_setup* setup, pyboard_board** board)
    pyboard_code pyboard_ask(
        pyboard_engine* engine, const char* question, const void* request, size_t size, pyboard_stop* stop,
        pyboard_text_callback callback, void* user)

    ctypedef struct pyboard_batch_options:
        size_t size
        uint64_t seed
        int threads
        int max_turns
        int window_timelines
        int window_turns
        int random_start
        int64_t follow_present

    pyboard_code pyboard_batch_open(
        const pyboard_board* start, int64_t games, const pyboard_batch_options* options,
        pyboard_batch** batch)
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
    pyboard_code pyboard_batch_copy(const pyboard_batch* batch, pyboard_batch** copy)
    pyboard_code pyboard_batch_reseed(pyboard_batch* batch, uint64_t seed)
    pyboard_code pyboard_batch_step_some(
        pyboard_batch* batch, const int64_t* actions, const uint8_t* where,
        float* rewards, int8_t* endings, int8_t* seats)
    pyboard_code pyboard_batch_play(
        pyboard_batch* batch, const char* player, int skill, uint64_t nodes, const uint8_t* where,
        float* rewards, int8_t* endings, int8_t* seats)
    pyboard_code pyboard_batch_observe_final(pyboard_batch* batch, int8_t* planes)
    pyboard_code pyboard_batch_progress(pyboard_batch* batch, int final, float* shares)
    pyboard_code pyboard_batch_set_board(pyboard_batch* batch, int64_t index, const pyboard_board* board)
    pyboard_code pyboard_batch_copy_games(
        pyboard_batch* batch, const int64_t* targets, const pyboard_batch* source, const int64_t* sources,
        size_t count)
    pyboard_code pyboard_batch_store(pyboard_batch* batch, const char** text)
    pyboard_code pyboard_batch_restore(pyboard_batch* batch, const char* text)
