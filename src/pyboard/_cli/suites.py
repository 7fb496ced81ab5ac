"""Suite files on the command line, and `pyboard analyse --suite`."""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import typer

from pyboard import _core
from pyboard._cli import common
from pyboard._errors import InputError, printable
from pyboard._problems import Attempt, attempt, own_thinker
from pyboard._suites import Record, read_suite

_BUILT_IN = Path(_core.__file__).parent / "suites"


def _file_named(name: str) -> str:
    """A file wins over a built-in suite of the same name."""
    if name == "-" or os.path.lexists(name) or os.path.basename(name) != name:
        return name
    built_in = {file.stem: file for file in sorted(_BUILT_IN.glob("*.perft"))}
    if file := built_in.get(name.removesuffix(".perft")):
        return str(file)
    raise InputError(f"{name}: No such file or directory. The built-in suites are {', '.join(built_in)}")


def records_in(names: list[str]) -> list[Record]:
    records = []
    for name in names:
        with common.opened(_file_named(name)) as file:
            records += read_suite(file, name)
    return records


def _fields(record: Record, tried: Attempt) -> dict[str, Any]:
    place = {"file": record.file, "line": record.line, "id": record.id}
    return (
        place
        | {"solved": tried.fault is None, "fault": tried.fault}
        | (tried.since._asdict() if tried.since else {})
    )


def _text(record: Record, tried: Attempt) -> str:
    words = f"failed: {tried.fault}"
    if since := tried.since:
        words = f"solved in {since.seconds:.3f} s" + (
            "" if since.nodes is None else f", {since.nodes:,} nodes"
        )
    return printable(f"{record.file}:{record.line}: {record.id}: {words}")


def run_problems(
    names: list[str],
    limits: dict[str, Any],
    command: str | None,
    own_settings: tuple[int, int],
    as_json: bool,
) -> None:
    """*own_settings* are the threads and the megabytes of our own engine."""
    from pyboard._perft.other_engine import OtherEngine

    records = [record for record in records_in(names) if record.best or record.mate]
    if not records:
        raise InputError("these suites have no best or mate line. 'pyboard perft --suite' checks the others")
    if all(limit is None for limit in limits.values()):
        limits = limits | {"movetime": 1}
    results = []
    with ExitStack() as stack:
        think = (
            own_thinker(*own_settings) if command is None else stack.enter_context(OtherEngine(command)).think
        )
        for record in records:
            tried = attempt(record, limits, think)
            results.append(_fields(record, tried))
            if not as_json:
                print(_text(record, tried), flush=True)
    passed = sum(each["solved"] for each in results)
    if as_json:
        common.print_json({"passed": passed, "failed": len(results) - passed, "results": results})
    else:
        print(f"{passed} passed, {len(results) - passed} failed")
    if passed < len(results):
        raise typer.Exit(1)
