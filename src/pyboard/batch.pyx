# cython: boundscheck=False, wraparound=False
"""Thousands of games stepped together, as NumPy arrays with a row for each game."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from pyboard cimport capi

import copyreg
from typing import Any

import numpy as np

from pyboard import _errors
from pyboard._games import board_from_position
from pyboard._episode_settings import EpisodeSettings
from pyboard._names import as_seed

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
    cdef object _settings
    cdef int _threads
    cdef readonly int size, seats, action_count
    cdef readonly tuple observation_shape
    cdef int8_t[:, :, :, ::1] _planes
    cdef uint8_t[:, ::1] _mask
    cdef float[:, ::1] _rewards
    cdef int8_t[::1] _ends, _movers, _winners
    cdef int32_t[::1] _turns

    def __init__(self, game: str, size: object, seed: object = 0, threads: object = 1, **rules: Any):
        self._open(EpisodeSettings.parse(game, rules), size, seed, threads)

    cdef _open(self, settings: object, size: object, seed: object, threads: object):
        if self._handle != NULL:
            raise _errors.InputError("the batch is already open")
        cdef capi.pyboard_batch_options options
        options.size = sizeof(options)
        options.seed = as_seed(seed)
        options.threads = saturated(threads)
        options.max_turns = saturated(settings.max_turns)
        options.window_timelines = saturated(settings.window_timelines)
        options.window_turns = saturated(settings.window_turns)
        options.random_start = settings.random_start
        options.follow_present = settings.follow_present
        cdef capi.pyboard_board* start = NULL
        check(capi.pyboard_open(settings.game.encode(), settings.start.encode(), 0, &start))
        try:
            check(capi.pyboard_batch_open(start, max(0, saturated(size)), &options, &self._handle))
        finally:
            capi.pyboard_close(start)
        self._lay_out(settings, size, options.threads)

    cdef _lay_out(self, settings: object, size: object, threads: object):
        cdef int[3] shape
        check(capi.pyboard_batch_layout(self._handle, &self.seats, &self.action_count, shape))
        self._settings = settings
        self._threads = threads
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

    def reset(self, seed: object = None) -> np.ndarray:
        """Start every game again, from its first seed or from a new *seed*, and return the observations."""
        if seed is not None:
            check(capi.pyboard_batch_reseed(self._handle, as_seed(seed)))
        with nogil:
            check(capi.pyboard_batch_reset(self._handle))
        return self.observe()

    def observe(self) -> np.ndarray:
        """An int8 array of shape (size, *observation_shape)."""
        with nogil:
            check(capi.pyboard_batch_observe(self._handle, &self._planes[0, 0, 0, 0]))
        return np.asarray(self._planes)

    def observe_final(self) -> np.ndarray:
        """The same in a new array, but a game that the last step ended is seen as it ended."""
        cdef int8_t[:, :, :, ::1] planes = np.empty((self.size, *self.observation_shape), np.int8)
        with nogil:
            check(capi.pyboard_batch_observe_final(self._handle, &planes[0, 0, 0, 0]))
        return np.asarray(planes)

    def progress(self, *, final: object = False) -> np.ndarray:
        """Gype: how much of the way each seat's dice have come, from 0 to 1, in a new array."""
        cdef float[:, ::1] shares = np.empty((self.size, self.seats), np.float32)
        check(capi.pyboard_batch_progress(self._handle, bool(final), &shares[0, 0]))
        return np.asarray(shares)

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

    def step(self, actions: object, where: object = None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Play one action in each game, and return the rewards, the ends and the seats to move.

        Rewards have a column for each seat. An end is 0 for none, 1 for a finished game and 2 for a
        truncated one; either starts again. If any action is wrong, no game advances.
        *where* has a bool for each game, and those with False stay as they are.
        """
        cdef const int64_t[::1] chosen = self._checked(actions)
        cdef const uint8_t[::1] included = self._included(where)
        with nogil:
            check(capi.pyboard_batch_step_some(
                self._handle, &chosen[0], &included[0], &self._rewards[0, 0], &self._ends[0], &self._movers[0]))
        return np.asarray(self._rewards), np.asarray(self._ends), np.asarray(self._movers)

    def play(
        self, where: object = None, *, player: str = "search", skill: object = 20, nodes: object = 1000
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """As `step`, but a built-in player finishes each game's turn: "search", "greedy" or "random"."""
        cdef const uint8_t[::1] included = self._included(where)
        cdef bytes name = player.encode()
        cdef const char* name_text = name
        cdef int level = max(-1, min(skill, 21)), effort = max(1, saturated(nodes))
        with nogil:
            check(capi.pyboard_batch_play(
                self._handle, name_text, level, effort, &included[0],
                &self._rewards[0, 0], &self._ends[0], &self._movers[0]))
        return np.asarray(self._rewards), np.asarray(self._ends), np.asarray(self._movers)

    def playout(self) -> tuple[np.ndarray, np.ndarray]:
        """Play a copy of each game at random, and return the winners (-1 for none) and the turns played."""
        with nogil:
            check(capi.pyboard_batch_playout(self._handle, &self._winners[0], &self._turns[0]))
        return np.asarray(self._winners), np.asarray(self._turns)

    def board(self, index: object) -> Any:
        """A copy of one game, as a `chess5d.Board` or a `gype.Board` with fresh dice."""
        cdef capi.pyboard_board* copy = NULL
        cdef const char* position = NULL
        check(capi.pyboard_batch_board(self._handle, max(-1, min(index, 2**31)), &copy))
        try:
            check(capi.pyboard_position(copy, &position))
            return board_from_position(self._settings.game, position.decode())
        finally:
            capi.pyboard_close(copy)

    def set_board(self, index: object, board: Any) -> None:
        """One game goes on from this position, with new dice and all of `max_turns`."""
        cdef capi.pyboard_board* model = NULL
        check(capi.pyboard_open(board._game.name().encode(), board.position().encode(), 0, &model))
        try:
            check(capi.pyboard_batch_set_board(self._handle, max(-1, min(index, 2**31)), model))
        finally:
            capi.pyboard_close(model)

    def copy_games(self, targets: object, sources: object, batch: Batch | None = None) -> None:
        """The games at *targets* become those at *sources*, of this or another *batch*, with new dice.

        Each is an index or an array of them, and one source may serve many targets.
        """
        try:
            pairs = np.array(np.broadcast_arrays(targets, sources)).reshape(2, -1)
            if pairs.size == 0:
                return
            pairs = pairs.astype(np.int64, casting="same_kind")
            if "b" in (np.asarray(targets).dtype.kind, np.asarray(sources).dtype.kind):
                raise TypeError
        except (TypeError, ValueError):
            raise _errors.InputError("give whole numbers, as many targets as sources or one source") from None
        cdef const int64_t[:, ::1] indices = pairs
        cdef Batch source = self if batch is None else batch
        with nogil:
            check(capi.pyboard_batch_copy_games(
                self._handle, &indices[0, 0], source._handle, &indices[1, 0], indices.shape[1]))

    def copy(self, *, seed: object = None) -> Batch:
        """The copy has dice of its own: those of *seed*, or new ones that follow from this batch's seed."""
        cdef Batch twin = Batch.__new__(type(self))
        with nogil:
            check(capi.pyboard_batch_copy(self._handle, &twin._handle))
        twin._lay_out(self._settings, self.size, self._threads)
        if seed is not None:
            check(capi.pyboard_batch_reseed(twin._handle, as_seed(seed)))
        return twin

    def __copy__(self) -> Batch:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Batch:
        return self.copy()

    def __reduce__(self) -> tuple:
        cdef const char* text = NULL
        check(capi.pyboard_batch_store(self._handle, &text))
        stored = self._settings.pickled(text.decode(), size=self.size, threads=self._threads)
        return copyreg.__newobj__, (type(self),), stored

    def __setstate__(self, stored: dict) -> None:
        self._open(EpisodeSettings.of_pickled(stored), stored["size"], 0, stored["threads"])
        check(capi.pyboard_batch_restore(self._handle, stored["state"].encode()))

    cdef object _included(self, where: object):
        array = np.ones(self.size, np.bool_) if where is None else np.ascontiguousarray(where)
        if array.shape != (self.size,) or array.dtype != np.bool_:
            raise _errors.InputError(f"`where` needs a bool for each of the {self.size} games")
        return array.view(np.uint8)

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
