"""The compact games of `pyboard selfplay --compact`, which networks learn from."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from pyboard import _core
from pyboard._errors import InputError
from pyboard._workers.cancellation import task_control

PATTERN = "games-*.txt.gz"
BY_BOARD = ("roles", "tallies", "rows")
_GZIP_MAGIC = b"\x1f\x8b"


def play_log(
    game: str, network: bytes | None, max_turns: int, starts: list[str], seed: int, nodes: int
) -> bytes:
    engine = _core.Engine(1, 4)
    engine.use(None if network is None else _core.Network(network))
    return gzip.compress(
        _core.play_games(engine, game, starts, nodes, max_turns, seed, task_control()), mtime=0
    )


def logs_in(folder: Path) -> list[Path]:
    """Packed or not."""
    files = sorted([*folder.glob(PATTERN), *folder.glob(PATTERN.removesuffix(".gz"))])
    if not files:
        raise InputError(f"{folder} holds no games of 'pyboard selfplay --compact'")
    return files


def read_samples(path: Path, judge: _core.Network | None = None) -> dict[str, NDArray[Any]]:
    """The arrays of src/core/learning/samples.h, with a row for each board or for each position."""
    content = path.read_bytes()
    try:
        game, arrays = _core.read_samples(
            gzip.decompress(content) if content.startswith(_GZIP_MAGIC) else content, judge
        )
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is not whole: {error}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    by_seat = ("scores", "results") if game == "gype" else ()
    for name in (*BY_BOARD[1:], "overview", *by_seat):
        count = len(arrays["roles" if name in BY_BOARD else "games"])
        arrays[name] = arrays[name].reshape(count, len(arrays[name]) // max(count, 1))
    return arrays
