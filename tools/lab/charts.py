"""Plots, as SVG files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyboard._files import replacing


@contextmanager
def chart(path: Path, across: str, upward: str) -> Iterator[Any]:
    """Gives matplotlib's axes with these labels, and then writes what was drawn on them."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(7, 4), layout="tight")
    axes = figure.subplots(subplot_kw={"xlabel": across, "ylabel": upward})
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    yield axes
    with replacing(path) as file:
        figure.savefig(file, format="svg")
