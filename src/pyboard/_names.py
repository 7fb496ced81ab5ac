"""The words for seats, results and rules that every front end shares."""

from __future__ import annotations

import operator
from collections.abc import Iterable

from pyboard import _core
from pyboard._errors import InputError, LimitError, quoted

GAMES = ("chess5d", "gype", "chess")
MAX_TEXT = 16 << 20
SEATINGS = {2: "sn", 3: "swn", 4: "swne"}
NULL_MOVE = "0000"
_MOST_DIVIDED = 1_000_000


def turn_text(turn: object) -> str:
    if isinstance(turn, Iterable) and not isinstance(turn, str):
        return " ".join(map(str, turn))
    return str(turn)


def parse_seats(text: str) -> int:
    for count, letters in SEATINGS.items():
        if text.lower() in (str(count), letters):
            return count
    raise InputError(f"{quoted(text)} is not a seating: give 2, 3 or 4, or sn, swn or swne")


def gype_start(seats: int, rules: str, seed: int = 0) -> _core.Gype:
    """*rules* lists chaos, noblock and random, with commas."""
    return _core.open_gype(seats, rules, as_seed(seed))


def gype_rules(**switches: object) -> str:
    return ",".join(name for name, is_on in switches.items() if is_on)


def as_seed(number: int) -> int:
    return operator.index(number) % 2**64


def control_with(timeout: float | None) -> _core.Control:
    control = _core.Control()
    if timeout is not None:
        control.set_timeout(timeout)
    return control


def divided(
    game: _core.Game,
    depth: int,
    threads: int,
    megabytes: int,
    rolls: bool,
    control: _core.Control | None = None,
) -> tuple[int, list[tuple[str, int]]]:
    """The leaves, and each first turn's share."""
    if depth > 0 and game.perft(1)[0] > _MOST_DIVIDED:
        raise LimitError(f"divide is past its limit of {_MOST_DIVIDED:,} first turns")
    return game.perft(depth, threads, megabytes, rolls, _MOST_DIVIDED, control or _core.Control())


def mate_verdict(report: _core.Report, within: int) -> str:
    """The answer to the question of a mate, in words."""
    if report["verdict"] == "refuted":
        return f"refuted: there is no mate in {within}"
    if report["verdict"] == "unknown":
        return f"unknown: a mate in {within} was neither proved nor refuted"
    shortest = "and none is shorter" if report["shortest"] else "but a shorter one has not been refuted"
    return f"proved: mate in {report['lines'][0]['mate']}, {shortest}"
