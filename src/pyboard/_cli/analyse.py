"""`pyboard analyse`."""

from __future__ import annotations

import json
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from pyboard import _core, _names
from pyboard._board import SearchResult, Solution
from pyboard._cli import common, usage
from pyboard._files import write_whole
from pyboard._games import AnyBoard, wrap
from pyboard._limits import SearchLimits, search_options
from pyboard._names import turn_text
from pyboard._records.annotate import Search, annotate
from pyboard._svg import chart
from pyboard.records import read_games

_ANNOTATION_MILLISECONDS = 200


def _spelled(board: AnyBoard, turns: list[str]) -> list[str]:
    game = board._game.clone()
    return [_core.play_and_spell(game, turn) for turn in turns]


def _report(board: AnyBoard, result: SearchResult[Any]) -> dict[str, Any]:
    lines = []
    for line in result.lines:
        turns = [turn_text(turn) for turn in line.pv]
        lines.append(
            {
                "score": line.score,
                "mate": line.mate,
                "wdl": line.wdl,
                "chances": line.chances,
                "pv": turns,
                "san": _spelled(board, turns),
            }
        )
    return {
        "status": board.status(),
        "depth": result.depth,
        "nodes": result.nodes,
        "seconds": result.seconds,
        "lines": lines,
    }


def _line_text(line: dict[str, Any]) -> str:
    chances = "".join(f"{seat} {chance:<6.1%} " for seat, chance in (line["chances"] or {}).items())
    return f"{_core.score_text(line['score'], line['mate'] or 0):>8}  {chances}{' / '.join(line['san'])}"


def _report_text(report: dict[str, Any], remarks: list[str]) -> str:
    if not report["lines"] and report["status"] not in ("none", "check"):
        return f"The game is over: {report['status']}.\n"
    rows = list(map(_line_text, report["lines"]))
    effort = "depth {depth}, {nodes:,} nodes, {seconds:.2f} s; scores are the mover's\n".format(**report)
    return "\n".join([*rows, *remarks, effort])


def _mate_report(
    board: AnyBoard, found: _core.SearchReport, mate: int, every: bool, proof: Path | None
) -> tuple[dict[str, Any], list[str]]:
    """The fields of --json, and the same in words."""
    report = _report(board, board._result(found))
    report |= {"verdict": found.verdict, "complete": found.complete, "shortest": found.shortest}
    remarks = [_names.mate_verdict(found, mate).capitalize() + "."]
    if every and found.verdict == "proved":
        remarks.append("No other first turn mates." if found.complete else "Other first turns may mate too.")
    if proof:
        game = Solution[Any](found.verdict, (), found.complete, found.shortest, board, found.proof).proof
        if game:
            write_whole(proof, str(game))
        report["proof"] = "written" if game else "too large" if found.verdict == "proved" else None
        if report["proof"]:
            remarks.append(f"The proof is in {proof}." if game else "The proof is too large to write.")
    return report, remarks


def _annotated(
    file: str, name: common.GameName | None, search: Search, plot: Path | None, as_json: bool
) -> str:
    with common.opened(file) as source:
        games = list(read_games(source, game=name))
    for game in games:
        for warning in game.warnings:
            common.print_warning(warning)
    total = sum(game.end().ply() for game in games)
    done = count(1)
    with common.progress_bar("Analysing") as advance:
        reviews = [annotate(game, search, lambda: advance(next(done) / total)) for game in games]
    if plot:
        write_whole(
            plot, chart.draw([score / 100 for score in reviews[0].scores], "The score after each turn")
        )
    if not as_json:
        return "\n".join(map(str, games))
    sums = ({"review": {each.name: each.to_dict() for each in review.players}} for review in reviews)
    return "".join(json.dumps(game.to_dict() | each) + "\n" for game, each in zip(games, sums, strict=True))


def analyse(
    context: typer.Context,
    game: common.GameOption = None,
    variant: common.VariantOption = None,
    position: common.PositionOption = None,
    file: common.FileOption = None,
    movetime: Annotated[
        int | None,
        typer.Option(min=0, max=2**53, metavar="MS", help="Default: 1000, or 200 a turn with --annotate."),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1)] = None,
    nodes: Annotated[int | None, typer.Option(min=1)] = None,
    multipv: Annotated[int, typer.Option(min=1, help="How many lines to show.")] = 1,
    mate: Annotated[int | None, typer.Option(min=1, metavar="N", help="Look for a mate in N turns.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="With --mate: list every first turn that mates.")
    ] = False,
    proof: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --mate: write every defence as a game.")
    ] = None,
    threads: common.ThreadsOption = 1,
    megabytes: Annotated[int, typer.Option("--hash", min=1, metavar="MB")] = 64,
    annotate: Annotated[
        bool, typer.Option("--annotate", help="Score, mark and sum up the turns of --file.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="SVG", help="With --annotate: draw the first game's score.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here instead of to stdout.")] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Find the best lines in a position, or comment a whole game."""
    if (annotate and (file is None or variant or position)) or (plot and not annotate):
        raise typer.BadParameter("--annotate needs --file alone, and --plot needs --annotate")
    if (every or proof) and (mate is None or annotate):
        raise typer.BadParameter("--all and --proof need --mate, without --annotate")
    usage.refuse_unused(context, annotate or every, "--multipv", "with --annotate or --all")
    usage.refuse_unused(context, mate, "--depth", "with --mate")
    # Only an annotated game holds all that its file did.
    usage.check_outputs(
        {"--plot": plot, "--proof": proof, "--out": None if annotate and not as_json else out},
        {"--file": file},
    )
    usage.check_outputs({"--out": out}, {"--plot": plot, "--proof": proof})
    if annotate and (movetime, depth, nodes, mate) == (None, None, None, None):
        movetime = _ANNOTATION_MILLISECONDS
    seconds = None if movetime is None else movetime / 1000

    def search(board: AnyBoard, only: list[str]) -> SearchResult[Any]:
        return board.search(
            movetime=seconds,
            depth=depth,
            nodes=nodes,
            mate=mate,
            multipv=multipv,
            threads=threads,
            hash_mb=megabytes,
            root_moves=only,
        )

    if annotate and file is not None:
        text = _annotated(file, game, search, plot, as_json)
    else:
        board = wrap(common.chosen_position(game, variant, position, file))
        remarks: list[str] = []
        if mate is None:
            report = _report(board, search(board, []))
        else:
            limits: SearchLimits = {
                "movetime": seconds,
                "nodes": nodes,
                "mate": mate,
                "depth": depth,
                "multipv": multipv,
            }
            options = search_options(limits, every_mate=every, wants_proof=proof is not None)
            found = _core.Engine(threads, megabytes).search(board._game, options)
            report, remarks = _mate_report(board, found, mate, every, proof)
        text = json.dumps(report) + "\n" if as_json else _report_text(report, remarks)
    if out:
        write_whole(out, text)
    else:
        print(text, end="")
