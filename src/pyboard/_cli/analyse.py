"""`pyboard analyse`."""

from __future__ import annotations

import json
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from pyboard import _core, _names
from pyboard._cli import common, usage
from pyboard._files import write_whole
from pyboard._review import Review, review
from pyboard._svg import chart
from pyboard.records import Game, read_games

# A plot's scores are capped here, where a game is as good as decided.
_DECIDED = 1500


def _report(game: _core.Game, found: _core.Report) -> dict[str, Any]:
    lines = [
        {**line, "wdl": line["wdl"] and list(line["wdl"].values()), "san": _core.spell_line(game, line["pv"])}
        for line in found["lines"]
    ]
    effort = {"depth": found["depth"], "nodes": found["nodes"], "seconds": found["seconds"]}
    return {"status": game.verdict()[0], **effort, "lines": lines}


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
    game: _core.Game, found: _core.Report, mate: int, every: bool, proof: Path | None
) -> tuple[dict[str, Any], list[str]]:
    """The fields of --json, and the same in words."""
    is_proved = found["verdict"] == "proved"
    report = _report(game, found)
    report |= {"verdict": found["verdict"], "complete": found["complete"], "shortest": found["shortest"]}
    remarks = [_names.mate_verdict(found, mate).capitalize() + "."]
    if every and is_proved:
        remarks.append(
            "No other first turn mates." if found["complete"] else "Other first turns may mate too."
        )
    if proof:
        if steps := found["proof"]:
            write_whole(proof, _core.proof_record(game, steps).pgn(False))
        report["proof"] = "written" if steps else "too large" if is_proved else None
        if report["proof"]:
            remarks.append(f"The proof is in {proof}." if steps else "The proof is too large to write.")
    return report, remarks


def _plot(done: Review) -> str:
    """With two seats, the scores are the first seat's. With more, they are the mover's."""
    scores = (
        (-1 if turn.seat and len(done.players) == 2 else 1) * max(-_DECIDED, min(turn.played.score, _DECIDED))
        for turn in done.turns
    )
    return chart.draw([score / 100 for score in scores], "The score after each turn")


def _review_json(game: Game, done: Review) -> str:
    names = ("seat", "before", "after", "grade", "missed_mate")
    turns = [{name: getattr(turn, name) for name in names} for turn in done.turns]
    return json.dumps(game.to_dict() | {"review": done.players, "reviewed_turns": turns}) + "\n"


def _annotated(
    file: str, name: common.GameName | None, settings: dict[str, Any], plot: Path | None, as_json: bool
) -> str:
    with common.opened(file) as source:
        games = list(read_games(source, game=name))
    for game in games:
        for warning in game.warnings:
            common.print_warning(warning)
    total = sum(game.end().ply() for game in games)
    done = count(1)
    with common.progress_bar("Analysing") as advance:
        reviews = [review(game, on_turn=lambda: advance(next(done) / total), **settings) for game in games]
    if plot:
        write_whole(plot, _plot(reviews[0]))
    return "".join(map(_review_json, games, reviews)) if as_json else "\n".join(map(str, games))


def analyse(
    context: typer.Context,
    game: common.GameOption = None,
    variant: common.VariantOption = None,
    position: common.PositionOption = None,
    file: common.FileOption = None,
    movetime: Annotated[
        int | None,
        typer.Option(min=0, max=2**53, metavar="MS", help="Default: 1000."),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1)] = None,
    nodes: Annotated[int | None, typer.Option(min=1, help="Default with --annotate: 100,000 a turn.")] = None,
    multipv: Annotated[int, typer.Option(min=1, help="How many lines to show.")] = 1,
    mate: Annotated[int | None, typer.Option(min=1, metavar="N", help="Look for a mate in N turns.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="With --mate: list every first turn that mates.")
    ] = False,
    proof: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --mate: write every defence as a game.")
    ] = None,
    threads: common.ThreadsOption = 1,
    megabytes: Annotated[
        int | None, typer.Option("--hash", min=1, metavar="MB", help="Default: 64, or 16 with --annotate.")
    ] = None,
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
    seconds = None if movetime is None else movetime / 1000
    limits = {"movetime": seconds, "depth": depth, "nodes": nodes, "mate": mate}
    if annotate and file is not None:
        text = _annotated(
            file, game, {**limits, "threads": threads, "hash_mb": megabytes or 16}, plot, as_json
        )
    else:
        root = common.chosen_position(game, variant, position, file)
        found = _core.Engine(threads, megabytes or 64).search(
            root, {**limits, "multipv": multipv, "all": every, "proof": proof is not None}
        )
        report, remarks = (
            _mate_report(root, found, mate, every, proof) if mate else (_report(root, found), [])
        )
        text = json.dumps(report) + "\n" if as_json else _report_text(report, remarks)
    if out:
        write_whole(out, text)
    else:
        print(text, end="")
