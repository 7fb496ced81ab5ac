"""`pyboard analyse`."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from pyboard import _core
from pyboard._cli import common, reviews, sources, suites, usage
from pyboard._cli.lines import Analysis, analysis_of
from pyboard._errors import InputError, RecordError, printable
from pyboard.records import Game


def _position_in(game: Game, ply: int | None) -> _core.Game:
    end = game.end()
    if ply is not None and ply > end.ply():
        raise InputError(f"--ply {ply} is past the end of the game, which has {end.ply()} turns")
    node = end if ply is None else next(islice(game.mainline(), ply - 1, None)) if ply else game
    return node._position()


def _of_each_file(
    games: sources.Games,
    ply: int | None,
    analysed: Callable[[_core.Game], Analysis],
    has_titles: bool,
    as_json: bool,
) -> str:
    parts = []
    for file, number, game in games:
        try:
            analysis = analysed(_position_in(game, ply))
        except InputError as error:
            if not has_titles:
                raise
            games.fail(RecordError(f"game {number}: {error}", file))
            continue
        place = {"file": file, "game": number} if has_titles else {}
        title = f"{printable(file)}: game {number}\n" if has_titles else ""
        parts.append(json.dumps(place | analysis.fields) + "\n" if as_json else title + analysis.text())
    return "".join(parts)


def analyse(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...", help="Game files or folders of them, or with --suite the suites."
        ),
    ] = None,
    game: common.GameOption = None,
    variant: common.VariantOption = None,
    position: common.PositionOption = None,
    file: Annotated[
        list[str] | None, typer.Option("--file", metavar="PATH", help="The same as a PATH; - is stdin.")
    ] = None,
    number: Annotated[
        int | None,
        typer.Option(
            min=1, max=2**31, metavar="N", help="Game N of each file. Default: 1, or all with --annotate."
        ),
    ] = None,
    ply: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="After N turns of the game, counting each player's."),
    ] = None,
    movetime: Annotated[
        int | None,
        typer.Option(min=0, max=2**53, metavar="MS", help="Default: 1000."),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1)] = None,
    nodes: Annotated[int | None, typer.Option(min=1, help="Default with --annotate: 100,000 a turn.")] = None,
    multipv: Annotated[int, typer.Option(min=1, help="How many lines to show.")] = 1,
    threat: Annotated[
        bool, typer.Option("--threat", help="What the opponent would play after a pass.")
    ] = False,
    mate: Annotated[int | None, typer.Option(min=1, metavar="N", help="Look for a mate in N turns.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="With --mate: list every first turn that mates, and any duals.")
    ] = False,
    proof: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --mate: write every defence as a game.")
    ] = None,
    threads: common.ThreadsOption = 1,
    megabytes: Annotated[
        int | None, typer.Option("--hash", min=1, metavar="MB", help="Default: 64, or 16 with --annotate.")
    ] = None,
    annotate: Annotated[
        bool, typer.Option("--annotate", help="Score, mark and sum up the games' turns.")
    ] = False,
    concurrency: sources.CoresOption = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="SVG", help="With --annotate: draw the first game's score.")
    ] = None,
    suite: Annotated[bool, typer.Option("--suite", help="Run the best and mate lines of suites.")] = False,
    engine: Annotated[
        str | None,
        typer.Option(metavar="CMD", help="With --suite: the engine to test, in place of this one."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here instead of to stdout.")] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Find the best lines in a position, review whole games, or run test suites."""
    paths = [*(file or ()), *(paths or ())]
    if (annotate and (not paths or variant or position)) or (plot and not annotate):
        raise typer.BadParameter("--annotate needs --file alone, and --plot needs --annotate")
    if (every or proof) and (mate is None or annotate):
        raise typer.BadParameter("--all and --proof need --mate, without --annotate")
    usage.refuse_unused(context, annotate or every, "--multipv", "with --annotate or --all")
    usage.refuse_unused(context, mate, "--depth", "with --mate")
    usage.refuse_unused(context, annotate, "--ply --threat", "with --annotate")
    usage.refuse_unused(context, not annotate, "--concurrency", "without --annotate")
    usage.refuse_unused(context, not paths, "--number --ply --suite", "without a file")
    usage.refuse_unused(context, not suite, "--engine", "without --suite")
    usage.refuse_unused(context, engine is not None, "--threads --hash", "on another engine")
    of_games = "--game --variant --position --number --ply --multipv --threat --mate --annotate --out"
    usage.refuse_unused(context, suite, of_games, "with --suite")
    seconds = None if movetime is None else movetime / 1000
    limits = {"movetime": seconds, "depth": depth, "nodes": nodes, "mate": mate}
    if suite:
        suites.run_problems(paths, limits, engine, (threads, megabytes or 64), as_json)
        return
    if paths and (variant is not None or position is not None):
        raise typer.BadParameter("give only one of --variant, --position and --file")
    files = sources.files_in(paths)
    if proof and len(files) > 1:
        raise typer.BadParameter("--proof is for one position: give one file")
    # Only a whole file of annotated games holds all that it did before.
    is_in_place = annotate and not as_json and number is None and len(files) == 1
    usage.check_outputs(
        {"--plot": plot, "--proof": proof, "--out": None if is_in_place else out}, {"--file": files}
    )
    usage.check_outputs({"--out": out}, {"--plot": plot, "--proof": proof})
    if annotate:
        effort = reviews.Effort(limits, threads, megabytes or 16, concurrency)
        reviews.annotate(sources.Games(files, game, number), effort, plot, out, as_json)
        return

    def analysed(root: _core.Game) -> Analysis:
        wanted = limits | {"multipv": multipv, "all": every}
        return analysis_of(root, _core.Engine(threads, megabytes or 64), wanted, threat, proof)

    games = sources.Games(files, game, number or 1)
    if files:
        text = _of_each_file(games, ply, analysed, files != paths or len(files) > 1, as_json)
    else:
        analysis = analysed(common.chosen_position(game, variant, position, None))
        text = json.dumps(analysis.fields) + "\n" if as_json else analysis.text()
    if out:
        games.require_all_good()
    common.write_or_print(text, out)
    games.require_all_good()
