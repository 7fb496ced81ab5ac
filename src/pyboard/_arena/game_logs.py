"""The compact games of `pyboard selfplay --compact`, which networks learn from."""

from __future__ import annotations

import gzip
import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from pyboard import _core, chess5d
from pyboard._errors import InputError

PATTERN = "games-*.txt.gz"
_GZIP_MAGIC = b"\x1f\x8b"


def mixed_starts(seed: int) -> Iterator[str]:
    """Every built-in variant, and most often those that people play most."""
    names = [variant.name for variant in chess5d.variants()]
    pools = [["Standard - Turn Zero"], [name for name in names if name.startswith("Standard")], names]
    draw = random.Random(seed)
    while True:
        yield "variant " + draw.choice(draw.choices(pools, (35, 25, 40))[0])


def play_log(network: bytes | None, max_turns: int, starts: list[str], seed: int, nodes: int) -> bytes:
    engine = _core.Engine(1, 4)
    engine.use(None if network is None else _core.Network(network))
    return gzip.compress(_core.play_games(engine, starts, nodes, max_turns, seed), mtime=0)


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
        _, arrays = _core.read_samples(
            gzip.decompress(content) if content.startswith(_GZIP_MAGIC) else content, judge
        )
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is not whole: {error}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    for name, rows in (("cells", "roles"), ("tallies", "roles"), ("overview", "scores")):
        count = len(arrays[rows])
        arrays[name] = arrays[name].reshape(count, -1 if count else 0)
    return arrays
