"""The games that a command is given, as files, folders and links."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import typer

from pyboard._cli import common
from pyboard._errors import InputError, RecordError, printable
from pyboard._records.reader import Reading, each_game
from pyboard.records import Game

ResultT = TypeVar("ResultT")

_GAME_SUFFIXES = (".5dpgn", ".pgn", ".gype", ".txt", ".json", ".fen", ".5dfen", ".epd")

PathsArgument = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Game files, or folders of them; - is stdin.")
]
CoresOption = Annotated[
    int | None, typer.Option("--concurrency", min=1, max=1024, help="Games at once. Default: every core.")
]


def _files_under(folder: str) -> list[str]:
    def refuse(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [os.path.join(parent, name) for name in sorted(names) if not name.startswith(".")]
    # A pipe would keep the command waiting, while a broken link should get its error.
    games = [
        name
        for name in found
        if Path(name).suffix.lower() in _GAME_SUFFIXES and (os.path.isfile(name) or not os.path.exists(name))
    ]
    endings = " ".join(_GAME_SUFFIXES)
    if not games:
        raise InputError(f"{folder} holds no game file: their names end in one of {endings}")
    if others := len(found) - len(games):
        note = f"{folder}: warning: {others} of its files are left out, since only these are read: {endings}"
        print(printable(note), file=sys.stderr)
    return games


def files_in(paths: Iterable[str]) -> list[str]:
    """A folder stands for the game files at any depth under it, in the order of their names."""
    return [
        file
        for path in paths
        for file in (_files_under(path) if path != "-" and os.path.isdir(path) else [path])
    ]


def readings_of(name: str, game: common.GameName | None, strict: bool) -> Iterator[Reading | RecordError]:
    try:
        with common.opened(name) as file:
            yield from each_game(file, "<link>" if file.name == "<link>" else name, game, strict)
    except OSError as error:
        yield RecordError(f"cannot read the file: {error.strerror}.", name)


class Found(NamedTuple):
    file: str
    number: int
    game: Game


class Games:
    """The good games of some files. It prints each error and repair as it meets them, and goes on."""

    def __init__(
        self, files: list[str], game: common.GameName | None, number: int | None = None, strict: bool = False
    ) -> None:
        self._files, self._game, self._number, self._strict = files, game, number, strict
        self._has_failed = False

    def _of_file(self, file: str) -> Iterator[tuple[int, Reading | RecordError]]:
        readings = enumerate(readings_of(file, self._game, self._strict), 1)
        if self._number is None:
            yield from readings
            return
        number, last = deque(islice(readings, self._number), 1)[0]
        if number == self._number or (number == 1 and isinstance(last, RecordError)):
            yield number, last
        else:
            yield self._number, RecordError(f"the file has no game {self._number}", file)

    def __iter__(self) -> Iterator[Found]:
        for file in self._files:
            for number, each in self._of_file(file):
                if isinstance(each, RecordError):
                    self.fail(each)
                    continue
                for warning in each.warnings:
                    common.print_warning(warning)
                yield Found(file, number, Game._of(each.core.take_record()))

    def fail(self, error: RecordError) -> None:
        common.print_error(error)
        self._has_failed = True

    def require_all_good(self) -> None:
        if self._has_failed:
            raise typer.Exit(1)


def on_every_core(work: Callable[[Game], ResultT], games: list[Game], cores: int | None) -> list[ResultT]:
    """*work* takes its control from `task_control`, so that Ctrl-C ends it."""
    from pyboard._workers.local_pool import thread_pool
    from pyboard._workers.workers import default_concurrency

    # The longest go first, so that no core is left with one at the end.
    order = sorted(range(len(games)), key=lambda place: -games[place].end().ply())
    with thread_pool(cores or default_concurrency()) as submit:
        running = {place: submit(work, games[place]) for place in order}
        return [running[place].result() for place in range(len(games))]
