"""Where seeds come from."""

from __future__ import annotations

import os

from pyboard import _core


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def derived_seed(*parts: object) -> int:
    """The same on every platform and in every version of Python."""
    # The engine must start fast, and needs no hash.
    import hashlib

    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def with_fresh_dice(game: _core.Game) -> _core.Game:
    game.set_seed(fresh_seed())
    return game
