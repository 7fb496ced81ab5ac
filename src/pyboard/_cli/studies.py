"""`pyboard puzzles` and `pyboard book`."""

from __future__ import annotations

import time
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from pyboard import _core
from pyboard._cli import common, sources, usage
from pyboard._errors import InputError
from pyboard._files import write_whole
from pyboard._workers.cancellation import task_control
from pyboard.records import Game, read_games

# A round's positions are chosen together, so the book does not depend on the number of cores.
_POSITIONS_A_ROUND = 16
_SECONDS_BETWEEN_SAVES = 10
_MOST_NODES = 10**12


def puzzles(
    paths: sources.PathsArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="It gets a game for each puzzle.")],
    game: common.GameOption = None,
    mate: Annotated[int, typer.Option(min=1, max=128, metavar="N", help="The longest mate, in turns.")] = 4,
    nodes: Annotated[
        int, typer.Option(min=1, max=_MOST_NODES, help="For each position that has a mate.")
    ] = 1_000_000,
    concurrency: sources.CoresOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Find the positions of games that have a proved mate with one key idea."""
    files = sources.files_in(paths)
    usage.check_outputs({"--out": out}, {"the file of games": files})
    source = sources.Games(files, game)
    games, done = [each.game for each in source], count(1)
    if not games:
        source.require_all_good()
    with common.progress_bar("Searching") as advance:

        def search(each: Game) -> list[_core.Record]:
            records = _core.find_puzzles(each._record, mate, nodes, _core.Engine(1, 1), task_control())
            advance(next(done) / len(games))
            return records

        found = [
            record for records in sources.on_every_core(search, games, concurrency) for record in records
        ]
    # Two games may reach the same position.
    distinct = {(record.kind(), record.position_at(0).key()): record for record in found}
    write_whole(out, "\n".join(record.pgn(False) for record in distinct.values()))
    if as_json:
        common.print_json({"games": len(games), "puzzles": len(distinct)})
    else:
        print(f"{common.counted(len(distinct), 'puzzle')} in {common.counted(len(games), 'game')}")
    source.require_all_good()


def _stored_book(file: Path, start: _core.Game | None) -> _core.Record:
    book, *others = (each._record for each in read_games(file))
    try:
        _core.count_book_positions(book)
        if others:
            raise InputError("it holds more than one game")
        if start is not None and start.key() != book.position_at(0).key():
            raise InputError("it is the book of another start")
    except InputError as error:
        raise InputError(f"cannot go on with {file}: {error}. Choose another --out") from None
    return book


def book(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The book. The same command resumes.")],
    game: common.GameOption = None,
    variant: common.VariantOption = None,
    position: common.PositionOption = None,
    positions: Annotated[
        int, typer.Option(min=1, max=1_000_000, metavar="N", help="Stop when the book has searched so many.")
    ] = 100,
    nodes: Annotated[int, typer.Option(min=1, max=_MOST_NODES, help="For each position.")] = 500_000,
    concurrency: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Searches at once. Default: every core.")
    ] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Grow an opening book by searching its most promising lines."""
    from pyboard._workers.workers import default_concurrency

    usage.check_outputs({"--out": out}, {})
    start = common.chosen_position(game, variant, position, None)
    is_named = game is not None or variant is not None or position is not None
    is_stored = out.is_file() and out.stat().st_size > 0
    record = _stored_book(out, start if is_named else None) if is_stored else _core.new_book(start)
    size, saved = _core.count_book_positions(record), time.monotonic()
    try:
        with common.progress_bar("Growing") as advance:
            while size < positions:
                more = min(_POSITIONS_A_ROUND, positions - size)
                record = _core.grown_book(record, more, nodes, concurrency or default_concurrency())
                before, size = size, _core.count_book_positions(record)
                if size == before:
                    break
                advance(size / positions)
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    write_whole(out, record.pgn(False))
                    saved = time.monotonic()
    finally:
        write_whole(out, record.pgn(False))
    if as_json:
        common.print_json({"positions": size})
    else:
        print(
            f"{common.counted(size, 'position')} searched"
            + (", and every line is decided" if size < positions else "")
        )
