"""The words for seats, results and rules that every front end shares."""

from __future__ import annotations

from collections.abc import Iterable

from pyboard import _core
from pyboard._errors import InputError, quoted

GAMES = ("chess5d", "gype", "chess")
MAX_TEXT = 16 << 20
SEATINGS = {2: "sn", 3: "swn", 4: "swne"}
SEAT_NAMES = {"s": "South", "w": "West", "n": "North", "e": "East"}
NULL_MOVE = "0000"
DRAW = "1/2-1/2"


def status_word(game: _core.Game, control: _core.Control | None = None) -> str:
    """What `query status` answers."""
    status, winner, _ = game.verdict(control)
    return SEATINGS[game.seats()][winner] if status == "won" else status


def result_text(seats: int, winner: int) -> str:
    """A point for each seat, as in "1-0" or "0-0-1-0". A *winner* of -1 is a draw."""
    return DRAW if winner < 0 else "-".join("1" if seat == winner else "0" for seat in range(seats))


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
    words = set(rules.lower().replace(",", " ").split()) - {"-", "none", "<empty>"}
    if not words <= {"chaos", "noblock", "random"}:
        raise InputError(f"{quoted(rules)} is not a set of rules: give -, or any of chaos,noblock,random")
    return _core.open_gype(seats, "chaos" in words, "noblock" in words, "random" in words, as_seed(seed))


def as_seed(number: int) -> int:
    return number % 2**64


def control_with(timeout: float | None) -> _core.Control:
    control = _core.Control()
    if timeout is not None:
        control.set_timeout(timeout)
    return control


def mate_verdict(report: _core.SearchReport, within: int) -> str:
    """The answer to the question of a mate, in words."""
    if report.verdict == "refuted":
        return f"refuted: there is no mate in {within}"
    if report.verdict == "unknown":
        return f"unknown: a mate in {within} was neither proved nor refuted"
    shortest = "and none is shorter" if report.shortest else "but a shorter one has not been refuted"
    return f"proved: mate in {report.lines[0].mate}, {shortest}"
