"""A perft split into subtrees, each saved as it finishes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import product
from pathlib import Path

from pyboard import _core
from pyboard._errors import InputError, LimitError
from pyboard._workers.cancellation import task_control
from pyboard._workers.journal import open_journal
from pyboard._workers.workers import Workers

_MOST_SUBTREES = 2_000_000


def outcomes(game: _core.Game, turn: str, rolls: bool) -> Iterator[str]:
    """The turn with each set of faces that perft counts."""
    if not isinstance(game, _core.Gype):
        yield turn
        return
    dice = dict(game.dice())
    choices = ["FBSTEH" if rolls else dice[cell][1] for cell in game.parse_move(turn).rolled]
    yield from (f"{turn}={''.join(faces)}".rstrip("=") for faces in product(*choices))


def _children(game: _core.Game, rolls: bool) -> Iterator[str]:
    stream = game.turns()
    while turns := stream.take(1024):
        for turn in turns:
            yield from outcomes(game, turn, rolls)


def _subtrees(game: _core.Game, plies: int, rolls: bool) -> Iterator[list[str]]:
    if plies == 0:
        yield []
        return
    for turn in _children(game, rolls):
        child = game.clone()
        child.push_turn(turn)
        yield from ([turn, *rest] for rest in _subtrees(child, plies - 1, rolls))


def count_subtree(
    name: str, position: str, turns: list[str], depth: int, rolls: bool, threads: int, megabytes: int
) -> int:
    game = _core.open_game(name, position)
    for turn in turns:
        game.push_turn(turn)
    return game.perft(depth, threads, megabytes, rolls, 0, task_control())[0]


def deep_perft(
    game: _core.Game,
    depth: int,
    *,
    split: int,
    rolls: bool,
    threads: int,
    megabytes: int,
    checkpoint: Path,
    workers: Workers,
    on_progress: Callable[[float], object],
) -> tuple[int, list[tuple[str, int]]]:
    """The leaves, and each first turn's share."""
    if game.mid_turn():
        raise InputError("a split count must start between turns")
    if depth > 128:
        raise LimitError(f"depth {depth}: the limit is 0 to 128")
    split = min(split, depth)
    total = game.perft(split, rolls=rolls)[0]
    if total > _MOST_SUBTREES:
        raise LimitError(f"--split {split} makes {total:,} subtrees, past the limit of {_MOST_SUBTREES:,}")
    position = game.position()
    settings = {"game": game.name(), "position": position, "depth": depth, "split": split, "rolls": rolls}
    with open_journal(checkpoint, "perft", settings) as journal:
        # A subtree is named by its turns, so a checkpoint does not depend on the order of the search.
        tasks = (
            (" / ".join(turns), (game.name(), position, turns, depth - split, rolls, threads, megabytes))
            for turns in _subtrees(game, split, rolls)
            if " / ".join(turns) not in journal.results
        )
        with closing(workers.run(count_subtree, tasks)) as finished:
            for task, leaves in finished:
                journal.add(task, leaves)
                on_progress(len(journal.results) / total)
    if len(journal.results) != total:
        raise InputError(f"{checkpoint} holds {len(journal.results)} subtrees, but the split has {total}")
    by_turn: dict[str, int] = {}
    for task, leaves in sorted(journal.results.items()):
        first = game.without_rolls(task.partition(" / ")[0])
        by_turn[first] = by_turn.get(first, 0) + leaves
    return sum(by_turn.values()), list(by_turn.items()) if split else []
