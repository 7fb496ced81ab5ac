"""Calls the engine from Cython, with no Python in between."""

from pyboard cimport capi


cdef int count_one(const char* move, void* count) noexcept nogil:
    (<int*>count)[0] += 1
    return 0


def count_moves(game: bytes, position: bytes) -> int:
    cdef capi.pyboard_board* board = NULL
    cdef int count = 0
    if capi.pyboard_open(game, position, 0, &board) != capi.PYBOARD_OK:
        raise ValueError(capi.pyboard_last_error().decode())
    with nogil:
        capi.pyboard_each_move(board, count_one, &count)
        capi.pyboard_close(board)
    return count
