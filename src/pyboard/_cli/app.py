"""The list of commands."""

from __future__ import annotations

from typing import Annotated

import typer

from pyboard import _core
from pyboard._cli import analyse, arena, bench, files, perft, servers, studies
from pyboard._cli.usage import StrictCommand

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pyboard {_core.version} ({_core.compiler()}, {_core.cpu_path()})")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, compiler and CPU path.",
        ),
    ] = False,
) -> None:
    """An exact, fast engine for 5D chess and Table Gype. With no command, it is the engine."""


for command in (
    servers.engine,
    perft.perft,
    bench.bench,
    files.variants,
    files.check,
    files.convert,
    analyse.analyse,
    studies.puzzles,
    studies.book,
    arena.match,
    arena.selfplay,
    servers.serve,
):
    app.command(cls=StrictCommand)(command)
