"""Openings for matches and self-play: a different one each time, for as long as the game has more."""

from __future__ import annotations

import gzip
import io
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path

from pyboard import _core
from pyboard._errors import InputError, RecordError
from pyboard._seeds import derived_seed
from pyboard._text import lines_of
from pyboard.records import read_games

POOL = Path(__file__).with_name("pool.txt.gz")
_RANDOM_ROUNDS = 2
_TRIES_PER_LENGTH = 10
_MOST_TRIES = 200


def _random_turn(game: _core.Game, engine: _core.Engine, seed: int) -> str | None:
    lines = engine.search(game, {"player": "random", "seed": seed})["lines"]
    return lines[0]["pv"][0] if lines else None


def _extended(start: _core.Game, turns: int, seed: int) -> _core.Game:
    game, engine = start.clone(), _core.Engine(1, 1)
    game.set_seed(seed)
    for _ in range(turns):
        # A random branch spends a timeline for nothing, which decides a game before it has begun.
        options = (_random_turn(game, engine, derived_seed(seed, attempt)) for attempt in range(8))
        turn = next((each for each in options if each and each.count("(") <= len(each.split())), None)
        if turn is None:
            break
        game.push_turn(turn)
    return game


def openings(starts: list[_core.Game], seed: int, *, randomise: bool) -> Iterator[str]:
    """Positions, from each start in turn. One that would repeat gets more random turns."""
    seen: set[int] = set()
    for index, start in zip(count(), cycle(starts)):
        chosen = start
        for attempt in range(0 if randomise else -1, _MOST_TRIES):
            rounds = 0 if attempt < 0 else (_RANDOM_ROUNDS if randomise else 1) + attempt // _TRIES_PER_LENGTH
            game = _extended(start, rounds * start.seats(), derived_seed(seed, index, attempt))
            if game.key() not in seen and not game.verdict()[2]:
                chosen = game
                break
        seen.add(chosen.key())
        yield chosen.position()


@dataclass(frozen=True)
class Book:
    starts: list[_core.Game]
    headers: list[dict[str, str]]  # of each start's game, where it had one
    is_random: bool

    def with_timelines(self, least: int, most: int) -> Book:
        kept = [
            number
            for number, start in enumerate(self.starts)
            if start.has_long_turns() and least <= start.timeline_count() <= most
        ]
        if not kept:
            raise InputError(f"no opening has from {least} to {most} timelines")
        headers = [self.headers[number] for number in kept] if self.headers else []
        return Book([self.starts[number] for number in kept], headers, self.is_random)

    def headers_of(self, number: int) -> dict[str, str]:
        """Without those that tell of the book's own players and game."""
        stale = (
            *self.starts[0].seat_names(),
            "PlyCount",
            "Time",
            "Result",
            "Termination",
            "Date",
            "UTC",
            "EventDate",
        )
        headers = self.headers[number % len(self.headers)] if self.headers else {}
        return {key: value for key, value in headers.items() if not key.startswith(stale)}


def pool_positions(seed: int) -> list[str]:
    """The level 5D openings of every width that tools/openings.py has made."""
    positions = gzip.decompress(POOL.read_bytes()).decode().splitlines()
    random.Random(seed).shuffle(positions)
    return positions


def pool(seed: int) -> Book:
    return Book([_core.open_game("chess5d", each) for each in pool_positions(seed)], [], is_random=False)


def read_openings(path: Path, name: str | None, on_warning: Callable[[RecordError], object]) -> Book:
    """The ends of the games in a file, or its lines where each is a position as the protocol has it.

    Without the *name* of a game, a file of games or FENs shows it, and the protocol's positions are 5D.
    """
    content = path.read_bytes()
    lines = (_core.plain_signs(line).lstrip("> ").rstrip() for line in lines_of(content, str(path)))
    rows = [
        (number, line.removeprefix("position "))
        for number, line in enumerate(lines, 1)
        if line and not line.startswith(("#", "```"))
    ]
    games, headers = [], []
    if not (rows and rows[0][1].split()[0] in ("startpos", "fen", "variant", "size", "odd", "even")):
        # A pipe can be read only once.
        file = io.BytesIO(content)
        file.name = str(path)
        for record in read_games(file, game=name):
            for warning in record.warnings:
                on_warning(warning)
            games.append(record.end()._position())
            headers.append(dict(record.headers))
            if record.kind != games[0].name():
                raise InputError(
                    f"{path}: game {len(games)} is of {record.kind}, but the first is of {games[0].name()}"
                )
        return Book(games, headers, is_random=False)
    for number, line in rows:
        try:
            games.append(_core.open_game(name or "chess5d", line))
            if games[-1].mid_turn():
                raise InputError("an opening cannot stop in the middle of a turn")
        except InputError as error:
            raise RecordError(str(error), str(path), number) from None
    return Book(games, [], is_random=False)
