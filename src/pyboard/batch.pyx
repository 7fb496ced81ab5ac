# cython: boundscheck=False, wraparound=False
"""Thousands of games stepped together, as NumPy arrays with a row for each game."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from pyboard cimport capi

from typing import Any

import numpy as np

from pyboard import _errors
from pyboard._games import board_from_position
from pyboard._episode_settings import EpisodeSettings

__all__ = ["Batch"]

# By error code.
_ERRORS: tuple = (
    None,
    _errors.InputError,
    _errors.InvalidPositionError,
    _errors.InvalidMoveError,
    _errors.IllegalMoveError,
    _errors.AmbiguousMoveError,
    _errors.LimitError,
    _errors.StoppedError,
    MemoryError,
    _errors.Error,
)


cdef int check(capi.pyboard_code code) except -1 nogil:
    if code != capi.PYBOARD_OK:
        with gil:
            raise _ERRORS[code](capi.pyboard_last_error().decode(errors="replace"))
    return 0


cdef int saturated(number: object) except? -1:
    """The core reads 0 as its default, so that goes to it as a value that it refuses."""
    return max(-1, min(number, 2**31 - 1)) or -1


cdef class Batch:
    """*size* games of "chess5d" or "gype" from one start. Game i has the seed *seed* + i.

    The arrays that the methods return are reused: copy what must outlive the next call.
    """

    cdef capi.pyboard_batch* _handle
    cdef str _game
    cdef readonly int size, seats, action_count
    cdef readonly tuple observation_shape
    cdef int8_t[:, :, :, ::1] _planes
    cdef uint8_t[:, ::1] _mask
    cdef float[:, ::1] _rewards
    cdef int8_t[::1] _ends, _movers, _winners
    cdef int32_t[::1] _turns

    def __cinit__(self, game: str, size: object, seed: object = 0, threads: object = 1, **rules: Any):
        settings = EpisodeSettings.parse(game, rules)
        cdef capi.pyboard_batch_options options
        options.size = sizeof(options)
        options.seed = seed % 2**64
        options.threads = saturated(threads)
        options.max_turns = saturated(settings.max_turns)
        options.window_timelines = saturated(settings.window_timelines)
        options.window_turns = saturated(settings.window_turns)
        options.random_start = settings.random_start
        cdef capi.pyboard_board* start = NULL
        check(capi.pyboard_open(game.encode(), settings.start.encode(), 0, &start))
        try:
            check(capi.pyboard_batch_open(start, max(0, saturated(size)), &options, &self._handle))
        finally:
            capi.pyboard_close(start)

        cdef int[3] shape
        check(capi.pyboard_batch_layout(self._handle, &self.seats, &self.action_count, shape))
        self._game = game
        self.size = size
        self.observation_shape = (shape[0], shape[1], shape[2])
        self._planes = np.zeros((size, *self.observation_shape), np.int8)
        self._mask = np.zeros((size, self.action_count), np.uint8)
        self._rewards = np.zeros((size, self.seats), np.float32)
        self._ends = np.zeros(size, np.int8)
        self._movers = np.zeros(size, np.int8)
        self._winners = np.zeros(size, np.int8)
        self._turns = np.zeros(size, np.int32)

    def __dealloc__(self):
        capi.pyboard_batch_close(self._handle)

    def reset(self) -> np.ndarray:
        """Start every game again from its first seed, and return the observations."""
        with nogil:
            check(capi.pyboard_batch_reset(self._handle))
        return self.observe()

    def observe(self) -> np.ndarray:
        """An int8 array of shape (size, *observation_shape)."""
        with nogil:
            check(capi.pyboard_batch_observe(self._handle, &self._planes[0, 0, 0, 0]))
        return np.asarray(self._planes)

    def legal_mask(self) -> np.ndarray:
        """A bool array of shape (size, action_count). Every row has an action."""
        with nogil:
            check(capi.pyboard_batch_legal_mask(self._handle, &self._mask[0, 0]))
        return np.asarray(self._mask).view(np.bool_)

    def seats_to_move(self) -> np.ndarray:
        """The seat that chooses each game's next action."""
        with nogil:
            check(capi.pyboard_batch_seats_to_move(self._handle, &self._movers[0]))
        return np.asarray(self._movers)

    def step(self, actions: object) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Play one action in each game, and return the rewards, the ends and the seats to move.

        Rewards have a column for each seat. An end is 0 for none, 1 for a finished game and 2 for a
        truncated one; either starts again. If any action is wrong, no game advances.
        """
        cdef const int64_t[::1] chosen = self._checked(actions)
        with nogil:
            check(capi.pyboard_batch_step(
                self._handle, &chosen[0], &self._rewards[0, 0], &self._ends[0], &self._movers[0]))
        return np.asarray(self._rewards), np.asarray(self._ends), np.asarray(self._movers)

    def playout(self) -> tuple[np.ndarray, np.ndarray]:
        """Play a copy of each game at random, and return the winners (-1 for none) and the turns played."""
        with nogil:
            check(capi.pyboard_batch_playout(self._handle, &self._winners[0], &self._turns[0]))
        return np.asarray(self._winners), np.asarray(self._turns)

    def board(self, index: object) -> Any:
        """A copy of one game, as a `chess5d.Board` or a `gype.Board`."""
        cdef capi.pyboard_board* copy = NULL
        cdef const char* position = NULL
        check(capi.pyboard_batch_board(self._handle, max(-1, min(index, 2**31)), &copy))
        try:
            check(capi.pyboard_position(copy, &position))
            return board_from_position(self._game, position.decode())
        finally:
            capi.pyboard_close(copy)

    cdef object _checked(self, actions: object):
        try:
            array = np.asarray(actions)
        except ValueError:
            array = np.array(actions, dtype=object)
        if array.shape != (self.size,):
            place = min(len(array), self.size) if array.ndim == 1 else 0
            raise _errors.InputError(
                f"game {place}: the actions have shape {array.shape}, but {self.size} games need ({self.size},)")
        if array.dtype.kind not in "iu":
            whole = [isinstance(each, (int, np.integer)) and not isinstance(each, bool) and abs(each) < 2**63
                     for each in actions]
            if not all(whole):
                place = whole.index(False)
                raise _errors.InputError(f"game {place}: the action {actions[place]!r} is not a 64-bit integer")
        return np.ascontiguousarray(array, np.int64)
