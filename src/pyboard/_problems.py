"""The `best` and `mate` lines of a suite, as a test of an engine's search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyboard import _core
from pyboard._errors import InputError
from pyboard._suites import NoAnswerError, Record

# For the solver, where it has to check a turn that the suite does not name.
_CHECKING_NODES = 5_000_000


class Thought(NamedTuple):
    """An engine's choice at one moment of its search. What it does not tell is None."""

    turn: str
    mate: int | None
    seconds: float
    nodes: int | None
    depth: int | None


# It gives the thoughts of one search in their order, and last the answer.
Thinker = Callable[[_core.Game, dict[str, Any]], list[Thought]]


def own_thinker(threads: int, megabytes: int) -> Thinker:
    engine = _core.Engine(threads, megabytes)

    def think(game: _core.Game, limits: dict[str, Any]) -> list[Thought]:
        reports: list[_core.Report] = []
        engine.clear()
        reports.append(engine.search(game, limits, None, reports.append))
        return [
            Thought(line["pv"][0], line["mate"], report["seconds"], report["nodes"], report["depth"])
            for report in reports
            for line in report["lines"][:1]
        ]

    return think


@dataclass(frozen=True)
class Attempt:
    fault: str | None  # None where it is solved
    since: Thought | None = None  # from which on the engine kept its answer


def _fault_of(record: Record, game: _core.Game, answer: Thought) -> str | None:
    spelled = _core.spell_line(game, [answer.turn])[0]
    if not record.lists(game, answer.turn):
        return f"it plays {spelled}, which is not listed"
    if not (mate := record.mate) or (record.best and answer.mate == mate):
        return None
    if 0 < (answer.mate or 0) < mate:
        return f"it claims a mate in {answer.mate} by {spelled}, and the suite one in {mate}"
    limits = {"mate": mate, "all": True, "root_moves": [answer.turn], "nodes": _CHECKING_NODES}
    verdict = _core.Engine().search(game, limits)["verdict"]
    doubt = "does not" if verdict == "refuted" else "could not be proved to"
    return None if verdict == "proved" else f"it plays {spelled}, which {doubt} mate in {mate}"


def _is_same(game: _core.Game, turn: str, other: str) -> bool:
    try:
        return game.is_same_choice(turn, other)
    except InputError:
        return False


def attempt(record: Record, limits: dict[str, Any], think: Thinker) -> Attempt:
    try:
        game = record.open()
        if not (thoughts := think(game, limits | {"mate": record.mate})):
            return Attempt("it gives no turn")
        answer = thoughts[-1]
        if fault := _fault_of(record, game, answer):
            return Attempt(fault)
    except (InputError, NoAnswerError) as error:
        return Attempt(f"an error: {error}")
    while (
        len(thoughts) > 1
        and thoughts[-2].mate == answer.mate
        and _is_same(game, thoughts[-2].turn, answer.turn)
    ):
        thoughts.pop()
    return Attempt(None, thoughts[-1])
