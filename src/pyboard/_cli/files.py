"""`pyboard variants`, `check` and `convert`."""

from __future__ import annotations

import json
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pyboard import _core, _names, chess5d
from pyboard._cli import common, sources, usage
from pyboard._errors import InputError, RecordError, StoppedError, printable, quoted
from pyboard._files import replacing
from pyboard._records.links import link_to
from pyboard._svg.canvas import retitled
from pyboard._svg.png import png_of
from pyboard.records import Game


def variants(as_json: common.JsonOption = False) -> None:
    """List the built-in 5D start positions."""
    rows = []
    for variant in chess5d.variants():
        start = _core.open_chess5d(variant=variant.name)
        rows.append(
            {
                **vars(variant),
                "size": "{}x{}".format(*start.size()),
                "timelines": "even" if start.is_even() else "odd",
            }
        )
    if as_json:
        common.print_json(rows)
        return
    for row in rows:
        print("{name:32}{size:5}{timelines:6}".format(**row) + "; ".join(row["other_names"]))


def _status(game: _core.Game, timeout: float | None) -> str:
    try:
        return game.verdict(None if timeout is None else _names.control_with(timeout))[0]
    except StoppedError:
        return "unknown"


def check(
    paths: sources.PathsArgument,
    game: common.GameOption = None,
    timeout: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Give up on a status after this long.")
    ] = None,
    strict: common.StrictOption = False,
    as_json: common.JsonOption = False,
) -> None:
    """Replay game files, and say how each game stands or what is wrong with it."""
    failed = False
    for name in sources.files_in(paths):
        for number, each in enumerate(sources.readings_of(name, game, strict), 1):
            if isinstance(each, RecordError):
                turns, status, error, warnings = None, None, each, []
            else:
                end = each.core.end()
                turns, status, error, warnings = (
                    end.turns_played(),
                    _status(end, timeout),
                    None,
                    each.warnings,
                )
            failed = failed or error is not None or status == "unknown"
            if as_json:
                common.print_json(
                    {
                        "file": name,
                        "game": number,
                        "turns": turns,
                        "status": status,
                        "error": error and str(error),
                        "warnings": list(map(str, warnings)),
                    }
                )
            elif error is None:
                print(f"{printable(name)}: game {number}: {turns} turn{'' if turns == 1 else 's'}, {status}")
            for warning in warnings:
                common.print_warning(warning)
            if error is not None:
                common.print_error(error)
    if failed:
        raise typer.Exit(1)


class Form(StrEnum):
    POSITION = "position"
    PGN = "pgn"
    FEN = "fen"
    JSON = "json"
    SVG = "svg"
    PNG = "png"
    LINK = "link"


def _as_text(game: Game, form: Form, full: bool) -> str:
    if form == Form.PGN:
        return game.to_pgn(full=full)
    if form == Form.LINK:
        return link_to(game.to_pgn()) + "\n"
    if form == Form.JSON:
        return json.dumps(game.to_dict()) + "\n"
    board = game.end().board()
    return f"position {board.position()}\n" if form == Form.POSITION else board.fen() + "\n"


def _as_picture(game: Game, form: Form, flip: bool, boards: int | None) -> bytes:
    board = game.end().board()
    picture = board.svg(flip=flip, boards=boards)
    if names := [game.headers[seat] for seat in board._game.seat_names() if seat in game.headers]:
        picture = retitled(picture, " - ".join(names))
    return png_of(picture) if form == Form.PNG else picture.encode()


def _merged(games: sources.Games, player: str | None) -> list[Game]:
    merger = _core.Merger(player or "")
    for file, number, game in games:
        if merger.is_tree(game._record):
            common.print_warning(
                RecordError(f"game {number} is a book or a merged tree, and is left out", file)
            )
        else:
            merger.add(game._record)
    if not (trees := merger.trees()):
        games.require_all_good()
        raise InputError(
            f"no game has a player named {quoted(player)}" if player else "there is no game to merge"
        )
    return list(map(Game._of, trees))


def convert(
    context: typer.Context,
    paths: sources.PathsArgument,
    to: Annotated[
        Form | None, typer.Option(help="All but pgn, json and link give the end of the main line.")
    ] = None,
    game: common.GameOption = None,
    full: Annotated[
        bool, typer.Option("--full", help="Spell out every 5D move, for other programs.")
    ] = False,
    number: Annotated[
        int | None,
        typer.Option(min=1, max=2**31, help="Only this game of each file. A picture shows the first."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Written only if every game is good.")
    ] = None,
    strict: common.StrictOption = False,
    flip: Annotated[bool, typer.Option("--flip", help="Draw a picture from the other side.")] = False,
    boards: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Draw only the last N boards of each timeline.")
    ] = None,
    merge: Annotated[
        bool,
        typer.Option("--merge", help="Make one tree of all the games, with each turn's count and score."),
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="With --merge: only this player's games, and their scores."),
    ] = None,
) -> None:
    """Write games in another form, or merge them into one tree."""
    if to is None and not merge:
        raise typer.BadParameter("give --to, or --merge")
    if player is not None and not player.strip():
        raise typer.BadParameter("--player needs a name")
    to = to or Form.PGN
    usage.refuse_unused(context, to != Form.PGN, "--full", "without --to pgn")
    usage.refuse_unused(context, not merge, "--player", "without --merge")
    is_picture = to in (Form.SVG, Form.PNG)
    usage.refuse_unused(context, not is_picture, "--flip --boards", "without --to svg or --to png")
    if to == Form.PNG and out is None and sys.stdout.isatty():
        raise typer.BadParameter("--to png needs --out, or a pipe")
    files = sources.files_in(paths)
    if is_picture and (merge or len(files) > 1):
        raise typer.BadParameter("a picture shows one game: give one file, without --merge")
    is_in_place = to == Form.PGN and number is None and len(files) == 1 and not merge
    usage.check_outputs({"--out": out}, {} if is_in_place else {"the file of games": files})
    games = sources.Games(files, game, number or (1 if is_picture else None), strict)
    with replacing(out) if out else nullcontext(sys.stdout.buffer) as output:
        for place, record in enumerate(_merged(games, player) if merge else (each.game for each in games)):
            if is_picture:
                output.write(_as_picture(record, to, flip, boards))
            else:
                gap = "\n" if place and to == Form.PGN else ""
                output.write((gap + _as_text(record, to, full)).encode(errors="backslashreplace"))
        games.require_all_good()
