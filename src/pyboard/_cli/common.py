"""The options and the output that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import IO, Annotated

import typer

from pyboard import _core
from pyboard._errors import RecordError
from pyboard._files import write_whole
from pyboard._records.links import open_file_or_link
from pyboard._text import text_of
from pyboard.records import Game, read_game


class GameName(StrEnum):
    CHESS5D = "chess5d"
    GYPE = "gype"
    CHESS = "chess"


GameOption = Annotated[
    GameName | None, typer.Option("--game", help="Default: chess5d, or what a file shows.")
]
VariantOption = Annotated[str | None, typer.Option("--variant", metavar="NAME", help="A built-in 5D start.")]
PositionOption = Annotated[
    str | None, typer.Option("--position", metavar="ARGS", help="What follows `position` in the protocol.")
]
FileOption = Annotated[
    str | None, typer.Option("--file", metavar="GAME", help="The end of a game file; - is stdin.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
StrictOption = Annotated[bool, typer.Option("--strict", help="Refuse a game that needs a repair.")]
ThreadsOption = Annotated[int, typer.Option("--threads", min=1)]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
ConcurrencyOption = Annotated[
    int | None, typer.Option("--concurrency", min=1, max=1024, help="Local processes.")
]


@contextmanager
def opened(name: str) -> Iterator[IO[bytes]]:
    with nullcontext(sys.stdin.buffer) if name == "-" else open_file_or_link(name) as file:
        yield file


def first_game(name: str, game: GameName | None) -> Game:
    with opened(name) as file:
        record = read_game(file, game=game)
    for warning in record.warnings:
        print_warning(warning)
    return record


def chosen_position(
    game: GameName | None, variant: str | None, position: str | None, file: str | None
) -> _core.Game:
    if sum(each is not None for each in (variant, position, file)) > 1:
        raise typer.BadParameter("give only one of --variant, --position and --file")
    if file is not None:
        return first_game(file, game).end()._position()
    name = game or GameName.CHESS5D
    if position is not None:
        text = text_of(sys.stdin.buffer.read(), "<stdin>") if position == "-" else position
        return _core.open_game(name, _core.plain_signs(text))
    if name == GameName.CHESS5D:
        return _core.open_chess5d(variant="Standard" if variant is None else _core.variant_name(variant))
    if variant is not None:
        raise typer.BadParameter("--variant is for chess5d")
    return _core.open_game(name, "startpos")


def print_json(value: object) -> None:
    print(json.dumps(value))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def write_or_print(text: str, out: Path | None) -> None:
    if out:
        write_whole(out, text)
    else:
        print(text, end="")


def print_error(error: RecordError) -> None:
    print(error._with_excerpt(), file=sys.stderr)


def print_warning(repair: RecordError) -> None:
    print_error(
        RecordError(f"warning: {repair.cause}", repair.file, repair.line, repair.column, repair.excerpt)
    )


@contextmanager
def progress_bar(
    description: str, poll: Callable[[], float] | None = None
) -> Iterator[Callable[[float], None]]:
    """On a terminal only. It follows *poll*, or else the fractions given to the function that this yields."""
    latest = [0.0]
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console, RenderableType
    from rich.live import Live
    from rich.progress import Progress

    console = Console(stderr=True)
    bar = Progress(console=console)
    task = bar.add_task(description, total=1)

    def render() -> RenderableType:
        bar.update(task, completed=poll() if poll else latest[0])
        return bar.get_renderable()

    with Live(console=console, get_renderable=render, transient=True, redirect_stdout=False):
        yield lambda fraction: latest.__setitem__(0, fraction)
