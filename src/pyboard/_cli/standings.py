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
from rich.table import Table
from rich.text import Text

from pyboard._arena.match import Standing
from pyboard._arena.statistics import elo_with_error
from pyboard._errors import printable
from pyboard._files import write_whole
from pyboard._svg import chart

_PLOTTED_ELO = 800.0


def rows(summary: dict[str, Any], games: int) -> Iterator[tuple[str, str]]:
    yield "Engines", printable(" against ".join(summary["engines"]))
    tally = "{wins} won, {draws} drawn, {losses} lost".format(**summary)
    yield "Games", f"{summary['games']} of {games}: {tally}, score {100 * summary['score']:.1f}%"
    elo, error = summary["elo"], summary["elo_error"]
    yield (
        "Elo",
        ("unbounded" if elo is None else f"{elo:+.1f}")
        + (" +/- inf" if error is None else f" +/- {error:.1f} (95%)"),
    )
    if summary["pentanomial"]:
        yield "Pairs by points (0 to 2)", " ".join(map(str, summary["pentanomial"]))
    if test := summary["sprt"]:
        verdict = f"{test['accepted']} accepted" if test["accepted"] else "undecided"
        lower, upper = test["bounds"]
        yield "SPRT", f"LLR {test['llr']:.2f} ({lower:.2f}, {upper:.2f}), {verdict}"
    yield "Endings", printable(", ".join(f"{reason} {count}" for reason, count in summary["endings"].items()))


@contextmanager
def live_table(games: int) -> Iterator[Callable[[Standing], None]]:
    """On a terminal only."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with Live("Playing the first game...", console=Console(stderr=True), transient=True) as live:

        def show(standing: Standing) -> None:
            table = Table(show_header=False)
            for label, text in rows(standing.summary(), games):
                table.add_row(label, Text(text))
            live.update(table)

        yield show


def write_plot(path: Path, standing: Standing, seats: int) -> None:
    scores = standing.group_scores()
    # Each estimate costs as much as the groups behind it, so long matches repeat the latest one.
    stride = math.ceil(len(scores) / 200) or 1
    estimates: list[tuple[float, float]] = []
    for count in range(1, len(scores) + 1):
        fresh = (count - 1) % stride == 0 or count == len(scores)
        estimates.append(elo_with_error(scores[:count], seats) if fresh else estimates[-1])
    values = [max(-_PLOTTED_ELO, min(elo, _PLOTTED_ELO)) for elo, _ in estimates]
    write_whole(
        path,
        chart.draw(
            values, "Elo after each group of games", [min(error, 2 * _PLOTTED_ELO) for _, error in estimates]
        ),
    )
