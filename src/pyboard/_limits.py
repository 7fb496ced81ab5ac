"""The keywords of a search, for boards, engines and reviews alike. The core checks their values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypedDict

from pyboard import _names


class SearchLimits(TypedDict, total=False):
    """Times are in seconds. *clock* is what the mover has left."""

    movetime: float | None
    depth: int | None
    nodes: int | None
    mate: int | None
    clock: float | None
    increment: float
    delay: float
    turns_to_go: int
    overhead: float
    multipv: int
    skill: int
    seed: int
    player: str
    root_moves: Iterable[object]


def for_core(limits: SearchLimits) -> dict[str, Any]:
    for name in limits.keys() - SearchLimits.__annotations__.keys():
        raise TypeError(f"a search has no keyword {name!r}: it has {', '.join(SearchLimits.__annotations__)}")
    return {
        **limits,
        "seed": _names.as_seed(limits.get("seed", 0)),
        "root_moves": [_names.turn_text(turn) for turn in limits.get("root_moves", ())],
    }
