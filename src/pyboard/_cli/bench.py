"""`pyboard bench`: a fixed workload whose node total is the same on every machine."""

from __future__ import annotations

import time

from pyboard import _core
from pyboard._cli import common

_BRANCHED = "variant Standard moves (0T1)g1f3 submit (0T1)e7e6 submit (0T2)f3(0T1)f5 submit"

# A name, a game, a position, and the depth to count or to search.
_COUNTS = (
    ("5D perft, one timeline", "chess5d", "variant Standard moves (0T1)e2e3 submit", 4),
    ("5D perft, two timelines", "chess5d", _BRANCHED, 2),
    ("Gype perft", "gype", "startpos", 5),
    ("chess perft", "chess", "startpos", 5),
)
_SEARCHES = (
    ("5D search, one timeline", "chess5d", "startpos", 7),
    ("5D search, two timelines", "chess5d", _BRANCHED, 5),
    ("Gype search", "gype", "startpos", 6),
)


def bench(as_json: common.JsonOption = False) -> None:
    """Time a fixed workload. Its node total is the same on every machine and CPU path."""
    rows = []
    for row in (*_COUNTS, *_SEARCHES):
        name, game, position, depth = row
        root = _core.open_game(game, position)
        started = time.perf_counter()
        nodes = (
            root.perft(depth)[0]
            if row in _COUNTS
            else _core.Engine().search(root, _core.SearchOptions(depth=depth)).nodes
        )
        rows.append((name, nodes, time.perf_counter() - started, game, position, depth))
    total, seconds = sum(row[1] for row in rows), sum(row[2] for row in rows)
    if as_json:
        parts = [
            dict(zip(("name", "nodes", "seconds", "game", "position", "depth"), row, strict=True))
            for row in rows
        ]
        common.print_json(
            {
                "nodes": total,
                "seconds": seconds,
                "nps": int(total / seconds),
                "cpu_path": _core.cpu_path(),
                "parts": parts,
            }
        )
        return
    for name, nodes, taken, *_ in rows:
        print(f"{name:26}{nodes:>15,} nodes {taken:7.3f} s {nodes / taken:>16,.0f} a second")
    print(f"CPU path: {_core.cpu_path()}\nNodes/second: {int(total / seconds)}\nNodes searched: {total}")
