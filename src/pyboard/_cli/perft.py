"""`pyboard perft`."""

from __future__ import annotations

import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from pyboard import _core, _names
from pyboard._cli import common, suites, usage
from pyboard._errors import InputError, printable
from pyboard._suites import Examinee, OwnCore, check_record


def _run_suites(names: list[str], max_nodes: int | None, examinee: Examinee, as_json: bool) -> None:
    records = suites.records_in(names)
    if not any(record.checks for record in records):
        raise InputError("these suites have only best lines, which 'pyboard analyse --suite' runs")
    passed, unanswered, failures = 0, 0, []
    with common.progress_bar("Checking") as advance:
        for done, record in enumerate(records, 1):
            for finding in check_record(record, max_nodes, examinee):
                if finding.found is None:
                    unanswered += 1
                elif finding.found == finding.expected:
                    passed += 1
                else:
                    failures.append(
                        {"file": record.file, "line": record.line, "id": record.id, **vars(finding)}
                    )
            advance(done / len(records))
    if as_json:
        skipped = {"skipped": unanswered} if unanswered else {}
        common.print_json({"passed": passed, "failed": len(failures), **skipped, "failures": failures})
    else:
        for failure in failures:
            print(
                printable(
                    "{file}:{line}: {id}: {check}: expected {expected}, found {found}".format(**failure)
                )
            )
        if unanswered:
            print(f"{unanswered} skipped, since the engine does not answer 'query status'")
        print(f"{passed} passed, {len(failures)} failed")
    if failures or (unanswered and not passed):
        raise typer.Exit(1)


def _bisect(
    root: _core.Game, depth: int, command: str, rolls: bool, threads: int, megabytes: int, as_json: bool
) -> None:
    from pyboard._perft.bisection import Bisection
    from pyboard._perft.other_engine import OtherEngine

    if depth < 1:
        raise typer.BadParameter("--against needs a DEPTH of at least 1")
    with OtherEngine(command) as other:
        found = Bisection(other, rolls, threads, megabytes).compare(root, depth)
    if as_json:
        common.print_json({"agree": found.agree, **vars(found)})
    elif found.agree:
        print(f"The engines agree.\nNodes searched: {found.ours}")
    else:
        print(f"position {found.position}")
        print(f"perft {found.depth}: pyboard counts {found.ours}, and the other engine {found.theirs}")
        for kind in ("missing", "extra", "miscounted"):
            for turn in getattr(found, kind):
                print(printable(f"{kind}: {turn}"))
    if not found.agree:
        raise typer.Exit(1)


def _depth(arguments: list[str]) -> int:
    if len(arguments) != 1 or not (arguments[0].isdecimal() and len(arguments[0]) < 100):
        raise typer.BadParameter("give one DEPTH, as in `pyboard perft 3`, or --suite with files")
    return int(arguments[0])


def perft(
    context: typer.Context,
    arguments: Annotated[list[str], typer.Argument(metavar="DEPTH | --suite FILE...")],
    game: common.GameOption = None,
    variant: common.VariantOption = None,
    position: common.PositionOption = None,
    file: common.FileOption = None,
    divide: Annotated[bool, typer.Option("--divide", help="Also count each first turn.")] = False,
    rolls: Annotated[bool, typer.Option("--rolls", help="Gype: count every outcome of the dice.")] = False,
    threads: common.ThreadsOption = 1,
    megabytes: Annotated[int, typer.Option("--hash", min=0, metavar="MB", help="0 uses no table.")] = 0,
    suite: Annotated[
        bool, typer.Option("--suite", help="Check suite files, or built-in suites by name.")
    ] = False,
    max_nodes: Annotated[int | None, typer.Option(min=0, help="With --suite: skip larger counts.")] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save each subtree here, and resume from it.")
    ] = None,
    split: Annotated[
        int | None, typer.Option(min=1, metavar="PLIES", help="Where the subtrees start. Default: 2.")
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="CMD",
            help="Find the first position where this engine's counts differ, or hold it to the suite.",
        ),
    ] = None,
    concurrency: common.ConcurrencyOption = None,
    scheduler: common.SchedulerOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Count the ways to play DEPTH turns, or check suite files."""
    of_one_count = "--divide --checkpoint --split --concurrency --scheduler"
    usage.refuse_unused(
        context, suite, f"--game --variant --position --file --rolls {of_one_count}", "with --suite"
    )
    usage.refuse_unused(context, not suite, "--max-nodes", "without --suite")
    usage.refuse_unused(context, against is not None, of_one_count, "with --against")
    usage.refuse_unused(context, suite and against is not None, "--threads --hash", "on another engine")
    usage.refuse_unused(context, scheduler, "--concurrency", "with --scheduler")
    if suite:
        from pyboard._perft.other_engine import OtherEngine

        with (
            nullcontext(OwnCore(threads, megabytes)) if against is None else OtherEngine(against) as examinee
        ):
            _run_suites(arguments, max_nodes, examinee, as_json)
        return
    usage.check_outputs({"--checkpoint": checkpoint}, {"--file": file})
    depth = _depth(arguments)
    root = common.chosen_position(game, variant, position, file)
    if against is not None:
        _bisect(root, depth, against, rolls, threads, megabytes, as_json)
        return
    started = time.perf_counter()
    if checkpoint or split or concurrency or scheduler:
        from pyboard._perft.deep_perft import deep_perft
        from pyboard._workers.workers import Workers, default_concurrency

        with common.progress_bar("Counting") as advance, tempfile.TemporaryDirectory() as scratch:
            leaves, by_turn = deep_perft(
                root,
                depth,
                split=split or min(2, max(1, depth - 1)),
                rolls=rolls,
                threads=threads,
                megabytes=megabytes,
                checkpoint=checkpoint or Path(scratch, "checkpoint"),
                workers=Workers(concurrency or default_concurrency(), scheduler),
                on_progress=advance,
            )
    else:
        control = _core.Control()
        with common.progress_bar("Counting", control.progress):
            leaves, by_turn = (
                _names.divided(root, depth, threads, megabytes, rolls, control)
                if divide
                else root.perft(depth, threads, megabytes, rolls, 0, control)
            )
    seconds = time.perf_counter() - started
    if as_json:
        report = {
            "game": root.name(),
            "depth": depth,
            "nodes": leaves,
            "seconds": seconds,
            "cpu_path": _core.cpu_path(),
        }
        common.print_json(report | ({"divide": dict(by_turn)} if divide else {}))
        return
    for turn, count in by_turn if divide else ():
        print(f"{turn or 'submit'}: {count}")
    print(f"Time: {seconds:.3f} s, {leaves / seconds:,.0f} leaves a second on the {_core.cpu_path()} path")
    print(f"Nodes searched: {leaves}")
