"""The keywords of a search, for boards and engines alike."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from pyboard import _core, _names
from pyboard._errors import InputError


class SearchLimits(TypedDict, total=False):
    movetime: float | None
    depth: int | None
    nodes: int | None
    mate: int | None
    multipv: int
    skill: int
    seed: int
    player: str
    root_moves: Iterable[object]


def search_options(
    limits: SearchLimits, *, every_mate: bool = False, wants_proof: bool = False
) -> _core.SearchOptions:
    for name in limits.keys() - SearchLimits.__annotations__.keys():
        raise TypeError(f"a search has no keyword {name!r}: it has {', '.join(SearchLimits.__annotations__)}")
    movetime, nodes = limits.get("movetime"), limits.get("nodes")
    if any(limit is not None and not limit >= 0 for limit in (movetime, nodes)):
        raise InputError("movetime and nodes cannot be negative")
    return _core.SearchOptions(
        depth=limits.get("depth"),
        nodes=None if nodes is None else min(nodes, 2**63),
        mate=limits.get("mate"),
        movetime=movetime,
        multipv=limits.get("multipv", 1),
        skill=limits.get("skill", 20),
        seed=_names.as_seed(limits.get("seed", 0)),
        player=limits.get("player", "search"),
        only=[_names.turn_text(turn) for turn in limits.get("root_moves", ())],
        every_mate=every_mate,
        wants_proof=wants_proof,
    )
