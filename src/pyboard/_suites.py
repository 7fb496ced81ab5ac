"""Suite files: positions with their counts, statuses and mates."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Protocol

from pyboard import _core
from pyboard._errors import Error, InputError, RecordError, quoted
from pyboard._text import lines_of

_NUMBERS_OF = {"perft": 2, "rolls": 2, "mate": 1}
_TEXTS = ("id", "game", "position", "status", "best")


@dataclass
class Record:
    file: str
    line: int
    id: str = ""
    game: str = "chess5d"
    position: str = ""
    best: list[str] = field(default_factory=list)
    # The keyword and its values.
    checks: list[tuple[str, list[str]]] = field(default_factory=list)

    def open(self) -> _core.Game:
        return _core.open_game(self.game, self.position)

    @property
    def mate(self) -> int | None:
        return next((int(values[0]) for keyword, values in self.checks if keyword == "mate"), None)

    def lists(self, game: _core.Game, turn: str) -> bool:
        """Whether the turn is among the best, or none is named."""
        return not self.best or any(game.is_same_choice(turn, game.protocol_turn(best)) for best in self.best)


def _add_line(record: Record, keyword: str, values: list[str]) -> None:
    if keyword in _NUMBERS_OF:
        if len(values) != _NUMBERS_OF[keyword] or not all(
            each.isdecimal() and len(each) < 40 for each in values
        ):
            raise InputError(
                f"{keyword} takes {'a depth and a count' if keyword != 'mate' else 'a number of turns'}"
            )
    elif keyword not in _TEXTS:
        raise InputError(f"{quoted(keyword)} is not a keyword: use {', '.join((*_TEXTS, *_NUMBERS_OF))}")
    elif not values:
        raise InputError(f"{keyword} needs a value")
    if keyword == "best":
        record.best.append(" ".join(values))
    elif keyword in ("id", "game", "position"):
        if keyword != "game" and getattr(record, keyword):
            raise InputError(f"the record has a second {keyword}: put a blank line between records")
        setattr(record, keyword, " ".join(values))
    else:
        record.checks.append((keyword, values))


def read_suite(file: IO[bytes], name: str) -> list[Record]:
    records: list[Record] = []
    record = None
    for number, line in enumerate(lines_of(file.read(), name), 1):
        keyword, *values = line.replace("\ufeff", "").split() or [""]
        if not keyword:
            record = None
        elif not keyword.startswith("#"):
            if record is None:
                records.append(record := Record(name, number))
            try:
                _add_line(record, keyword.lower(), values)
            except InputError as error:
                raise RecordError(str(error), name, number) from None
    for record in records:
        if not (record.position and (record.checks or record.best)):
            raise RecordError("the record needs a position and something to check", name, record.line)
    if not records:
        raise RecordError("the file holds no record", name)
    return records


class NoAnswerError(Error):
    """The examinee has failed on one question, and can be asked the next."""


class Examinee(Protocol):
    """What is held to a suite."""

    def count(self, game: _core.Game, depth: int, rolls: bool, expected: int) -> int: ...

    def status(self, game: _core.Game) -> str | None:
        """None where it cannot be asked."""

    def mate(self, game: _core.Game, turns: int) -> tuple[int, str] | None:
        """The length and the first turn of a mate within *turns*."""


@dataclass(frozen=True)
class OwnCore:
    threads: int = 1
    megabytes: int = 0

    def count(self, game: _core.Game, depth: int, rolls: bool, expected: int) -> int:
        return game.perft(depth, self.threads, self.megabytes, rolls)[0]

    def status(self, game: _core.Game) -> str:
        return game.verdict()[0]

    def mate(self, game: _core.Game, turns: int) -> tuple[int, str] | None:
        lines = _core.Engine(self.threads).search(game, {"mate": turns})["lines"]
        found = (lines[0]["mate"] or 0) if lines else 0
        return (found, lines[0]["pv"][0]) if found > 0 else None


def _answer(record: Record, keyword: str, values: list[str], examinee: Examinee) -> str | None:
    game = record.open()
    if keyword == "status":
        return examinee.status(game)
    if keyword != "mate":
        return str(examinee.count(game, int(values[0]), keyword == "rolls", int(values[1])))
    if not (found := examinee.mate(game, int(values[0]))):
        return "no mate"
    turns, first = found
    return str(turns) if record.lists(game, first) else f"a mate by {first}, which is not listed"


@dataclass(frozen=True)
class Finding:
    check: str
    expected: str
    found: str | None


def check_record(record: Record, max_nodes: int | None, examinee: Examinee) -> Iterator[Finding]:
    """One finding for each check, but for counts above *max_nodes*."""
    for keyword, values in record.checks:
        counts = keyword in ("perft", "rolls")
        if counts and max_nodes is not None and int(values[1]) > max_nodes:
            continue
        try:
            found = _answer(record, keyword, values, examinee)
        except (InputError, NoAnswerError) as error:
            found = f"an error: {error}"
        yield Finding(f"{keyword} {values[0]}" if counts else keyword, values[-1], found)
