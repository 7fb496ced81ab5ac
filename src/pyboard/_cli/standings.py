"""How a match stands, as text, as a live table and as a plot."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pyboard._arena.standing import Standing, Tournament
from pyboard._arena.statistics import elo_with_error
from pyboard._errors import printable
from pyboard._files import write_whole
from pyboard._svg import chart

_PLOTTED_ELO = 800.0


def _elo_text(figures: dict[str, Any]) -> str:
    elo, error = figures["elo"], figures["elo_error"]
    return (
        ("unbounded" if elo is None else f"{elo:+.1f}")
        + " +/- "
        + ("inf" if error is None else f"{error:.1f}")
    )


def _rows(summary: dict[str, Any], games: int) -> Iterator[tuple[str, str]]:
    yield "Engines", printable(" against ".join(summary["engines"]))
    tally = "{wins} won, {draws} drawn, {losses} lost".format(**summary)
    yield "Games", f"{summary['games']} of {games}: {tally}, score {100 * summary['score']:.1f}%"
    yield "Elo", _elo_text(summary) + " (95%)" * (summary["elo_error"] is not None)
    for width in summary["by_timelines"] if len(summary["by_timelines"]) > 1 else ():
        timelines = f"{width['timelines']} timeline{'s' * (width['timelines'] != '1')}"
        yield f"  from {timelines}", f"{_elo_text(width)} in {width['games']} games"
    if summary["pentanomial"]:
        yield "Pairs by points (0 to 2)", " ".join(map(str, summary["pentanomial"]))
    if test := summary["sprt"]:
        verdict = f"{test['accepted']} accepted" if test["accepted"] else "undecided"
        lower, upper = test["bounds"]
        yield "SPRT", f"LLR {test['llr']:.2f} ({lower:.2f}, {upper:.2f}), {verdict}"


def _crosstable(summary: dict[str, Any], games: int) -> Iterator[str]:
    """The best first. A column has the points of each row's engine against the one of that rank."""
    order = sorted(range(len(summary["ratings"])), key=lambda index: -summary["ratings"][index]["elo"])
    ranks = "".join(f"{rank + 1:>8}" for rank in range(len(order)))
    yield f"{'Elo':>11}{'+/-':>6}{'Points':>9}{'Games':>7}{ranks}  Engine"
    for rank, index in enumerate(order, 1):
        cells = (summary["crosstable"][index][other] for other in order)
        own = "{elo:>+7.0f}{elo_error:>6.0f}{points:>9.1f}{games:>7}".format(**summary["ratings"][index])
        points = "".join(f"{'-':>8}" if cell is None else f"{cell:>8.1f}" for cell in cells)
        yield f"{rank:>3}.{own}{points}  {printable(summary['engines'][index])}"
    yield f"Games: {summary['games']} of {games}"


def report(summary: dict[str, Any], games: int) -> str:
    lines = _crosstable(summary, games) if "crosstable" in summary else map(": ".join, _rows(summary, games))
    endings = ", ".join(f"{reason} {count}" for reason, count in summary["endings"].items())
    return "\n".join([*lines, f"Endings: {printable(endings)}"])


@contextmanager
def live_table(games: int) -> Iterator[Callable[[Standing | Tournament], None]]:
    """On a terminal only."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with Live("Playing the first game...", console=Console(stderr=True), transient=True) as live:
        yield lambda standing: live.update(Text(report(standing.summary(), games)))


def write_plot(path: Path, standing: Standing) -> None:
    scores = standing.group_scores()
    # Each estimate costs as much as the groups behind it, so long matches repeat the latest one.
    stride = math.ceil(len(scores) / 200) or 1
    estimates: list[tuple[float, float]] = []
    for count in range(1, len(scores) + 1):
        fresh = (count - 1) % stride == 0 or count == len(scores)
        estimates.append(elo_with_error(scores[:count], standing.seats) if fresh else estimates[-1])
    values = [max(-_PLOTTED_ELO, min(elo, _PLOTTED_ELO)) for elo, _ in estimates]
    write_whole(
        path,
        chart.draw(
            values, "Elo after each group of games", [min(error, 2 * _PLOTTED_ELO) for _, error in estimates]
        ),
    )
