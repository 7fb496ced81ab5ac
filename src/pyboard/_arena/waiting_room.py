"""Where a worker's engines wait between two games of a match, so that each starts only once."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pyboard._arena.inner_player import InnerPlayer
from pyboard._arena.limits import Contestant
from pyboard._arena.player import Player
from pyboard._arena.process_player import ProcessPlayer
from pyboard._clients.client import EngineSpec

# A cluster's worker is not told when a match is over.
_LONGEST_WAIT = 5.0

_Key = tuple[int, EngineSpec]
_waiting: dict[Player, tuple[_Key, threading.Timer]] = {}
_lock = threading.Lock()


def _call(wanted: _Key) -> Player | None:
    with _lock:
        player = next((each for each, (key, _) in _waiting.items() if key == wanted), None)
        if player is not None:
            _waiting.pop(player)[1].cancel()
        return player


def _dismiss(player: Player) -> None:
    with _lock:
        was_waiting = _waiting.pop(player, None)
    if was_waiting:
        player.close()


@contextmanager
def borrowed(contestant: Contestant, run: int | None) -> Iterator[Player]:
    """A player that has only played in this *run* of a match. With no run, it is new and plays one game."""
    player = None if run is None else _call((run, contestant.engine))
    if player is None:
        player = InnerPlayer(contestant) if contestant.engine.is_inner else ProcessPlayer(contestant)
    try:
        yield player
    except BaseException:
        player.close()
        raise
    if run is None:
        player.close()
        return
    timer = threading.Timer(_LONGEST_WAIT, _dismiss, (player,))
    timer.daemon = True
    with _lock:
        _waiting[player] = (run, contestant.engine), timer
    timer.start()
