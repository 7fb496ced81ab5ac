"""`pyboard bench`: a fixed workload whose node counts are the same on every machine."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib.resources import files

from pyboard import _core
from pyboard._cli import common

_BRANCHED = "variant Standard moves (0T1)g1f3 submit (0T1)e7e6 submit (0T2)f3(0T1)f5 submit"

# A name, a game, a position, and the depth to count.
_COUNTS = (
    ("5D perft, one timeline", "chess5d", "variant Standard moves (0T1)e2e3 submit", 4),
    ("5D perft, two timelines", "chess5d", _BRANCHED, 2),
    ("Gype perft", "gype", "startpos", 5),
    ("chess perft", "chess", "startpos", 5),
)


@dataclass
class _Part:
    name: str
    nodes: int
    seconds: float
    game: str
    position: str
    depth: int


def _counts() -> Iterator[_Part]:
    for name, game, position, depth in _COUNTS:
        root = _core.open_game(game, position)
        started = time.perf_counter()
        leaves = root.perft(depth)[0]
        yield _Part(name, leaves, time.perf_counter() - started, game, position, depth)


def _searches() -> Iterator[_Part]:
    engine = _core.Engine()
    _, *rows = (files("pyboard._cli") / "bench_searches.tsv").read_text("utf-8").splitlines()
    for name, game, depth, position in (row.split("\t") for row in rows):
        root = _core.open_game(game, position)
        # The first search of a game also loads its network.
        engine.search(root, {"depth": 1})
        engine.clear()
        report = engine.search(root, {"depth": int(depth)})
        yield _Part(name, report["nodes"], report["seconds"], game, position, int(depth))


def _totals(parts: list[_Part]) -> tuple[int, float, int]:
    nodes, seconds = sum(part.nodes for part in parts), sum(part.seconds for part in parts)
    return nodes, seconds, int(nodes / seconds)


def bench(as_json: common.JsonOption = False) -> None:
    """Time fixed counts and searches. Their nodes are the same on every machine and CPU path."""
    searches = list(_searches())
    parts = [*_counts(), *searches]
    by_name = {part.name: _totals([each for each in parts if each.name == part.name]) for part in parts}
    nodes, seconds, speed = _totals(parts)
    signature, _, search_speed = _totals(searches)
    if as_json:
        common.print_json(
            {
                "nodes": nodes,
                "seconds": seconds,
                "nps": speed,
                "signature": signature,
                "search_nps": search_speed,
                "speeds": {name: each for name, (_, _, each) in by_name.items()},
                "cpu_path": _core.cpu_path(),
                "parts": [asdict(part) for part in parts],
            }
        )
        return
    for name, (count, taken, each) in by_name.items():
        print(f"{name:27}{count:>14,} nodes {taken:7.3f} s {each:>16,} a second")
    print(f"CPU path: {_core.cpu_path()}\nSearch nodes/second: {search_speed}\nSignature: {signature}")
    print(f"Nodes/second: {speed}\nNodes searched: {nodes}")
