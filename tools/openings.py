"""Makes the pool of `pyboard match --openings pool`.

    .venv/bin/python tools/openings.py src/pyboard/_arena/pool.txt.gz

Both sides choose turns that keep the game level, and branch until it has the wanted timelines. The position
is kept if it stays level for some turns of real play, since a wide one can look level just before a mate.
"""

from __future__ import annotations

import argparse
import gzip
import random
from itertools import count
from pathlib import Path

from pyboard import _core
from pyboard._files import write_whole
from pyboard._seeds import derived_seed
from pyboard._selfplay.mixed_starts import chess5d_starts
from pyboard._workers.workers import Workers, default_concurrency

BOOKS = Path(__file__).resolve().parent.parent / "tests" / "books"
# How many openings have each number of timelines.
WANTED = {1: 1600, 2: 400, 3: 700, 4: 400, 5: 500, 6: 250, 7: 300, 8: 100, 9: 150}
OPENINGS_A_TASK = 50
# In centipawns: at the opening, and in the turns after it.
LEVEL, STILL_LEVEL = 100, 300
TURNS_STILL_LEVEL = 4
# With fewer, many games are drawn or decided whoever plays them.
FEWEST_PIECES = 20


class Maker:
    def __init__(self, seed: int) -> None:
        self._draw, self._starts, self._engine = random.Random(seed), chess5d_starts(seed), _core.Engine(1, 1)

    def _lines(self, game: _core.Game, **limits: object) -> list[_core.ReportLine]:
        return self._engine.search(game, limits)["lines"]

    def _branching_turns(self, game: _core.Chess5d) -> list[str]:
        """Some random ones that add one timeline, which is active."""
        before, found = game.timelines(), set()
        for _ in range(24):
            for line in self._lines(game, player="random", seed=self._draw.getrandbits(63)):
                (after := game.clone()).push_turn(line["pv"][0])
                if len(lines := after.timelines()) == len(before) + 1 and all(each[3] for each in lines):
                    found.add(line["pv"][0])
        return sorted(found)

    def _play_level_turn(self, game: _core.Game, among: list[str]) -> bool:
        lines = self._lines(game, depth=2, nodes=2000, multipv=8, root_moves=among)
        level = [line for line in lines if abs(line["score"]) <= LEVEL] or sorted(
            lines, key=lambda line: abs(line["score"])
        )[:1]
        if not level or abs(level[0]["score"]) > 2 * STILL_LEVEL:
            return False
        game.push_turn(self._draw.choice(level)["pv"][0])
        return True

    def _stays_level(self, opening: _core.Game) -> bool:
        game = opening.clone()
        for most in (LEVEL, *[STILL_LEVEL] * TURNS_STILL_LEVEL):
            lines = self._lines(game, nodes=3000)
            if not lines or abs(lines[0]["score"]) > most:
                return False
            game.push_turn(lines[0]["pv"][0])
        return True

    def attempt(self, timelines: int) -> _core.Game | None:
        game = _core.open_game("chess5d", next(self._starts))
        if sum(map(str.isalpha, game.fen())) < FEWEST_PIECES or len(game.timelines()) > timelines:
            return None
        self._engine.clear()
        first_branch = self._draw.randint(4, 11)
        for turn in range(first_branch + 3 * timelines):
            is_wide = len(game.timelines()) >= timelines
            if is_wide and turn >= first_branch:
                break
            branches = self._branching_turns(game) if turn >= first_branch else []
            if not self._play_level_turn(game, branches):
                return None
        return game if len(game.timelines()) == timelines and self._stays_level(game) else None


def make(timelines: int, seed: int) -> list[str]:
    maker = Maker(seed)
    games = filter(None, (maker.attempt(timelines) for _ in count()))
    return [next(games).position() for _ in range(OPENINGS_A_TASK)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    tasks = (
        ("", (timelines, derived_seed(timelines, first)))
        for timelines, wanted in WANTED.items()
        for first in range(0, wanted, OPENINGS_A_TASK)
    )
    made = sorted(each for _, some in Workers(default_concurrency()).run(make, tasks) for each in some)
    by_key = {_core.open_game("chess5d", each).key(): each for each in made}
    for book in BOOKS.glob("*.txt"):
        for line in book.read_text().splitlines():
            by_key.pop(_core.open_game("chess5d", line).key(), None)
    # In order, neighbours begin alike and so pack better.
    text = "".join(f"{each}\n" for each in sorted(by_key.values()))
    write_whole(out, gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
