"""Times one count, search or batch, here or in another installation. It uses the public interface alone."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from typing import Any, Self

import numpy as np

import pyboard
from pyboard.batch import Batch

SEARCH_SECONDS = 0.3


def step_rate(job: dict[str, Any], games: int = 1024, steps: int = 200) -> float:
    """Steps a second, each with its observation and mask. Choosing the actions is not timed."""
    batch, chance, taken = Batch(job["game"], games, **job["rules"]), np.random.default_rng(1), 0.0
    mask = batch.legal_mask()
    for _ in range(steps):
        if job["actions"] == "first":
            actions = mask.argmax(axis=1)
        else:
            rows, columns = np.nonzero(mask)
            counts = np.bincount(rows)
            actions = columns[np.cumsum(counts) - counts + chance.integers(counts)]
        started = time.perf_counter()
        batch.step(actions)
        batch.observe()
        mask = batch.legal_mask()
        taken += time.perf_counter() - started
    return games * steps / taken


def search_to_depth(job: dict[str, Any]) -> tuple[float, list[object]]:
    """The seconds that it took, and all that it found."""
    board = getattr(pyboard, job["game"]).Board.from_position(job["position"])
    result = board.search(depth=job["search"])
    return result.seconds, [result.nodes, *([line.score, *map(str, line.pv)] for line in result.lines)]


def rate_of(job: dict[str, Any]) -> float:
    if "actions" in job:
        return step_rate(job)
    board = getattr(pyboard, job["game"]).Board.from_position(job["position"])
    if "depth" not in job:
        result = board.search(movetime=SEARCH_SECONDS)
        return result.nodes / result.seconds
    started = time.perf_counter()
    leaves = board.perft(job["depth"])
    taken = time.perf_counter() - started
    assert leaves == job["leaves"]
    return leaves / taken


class Measurer:
    def __init__(self, python: str) -> None:
        self._process = subprocess.Popen(
            [python, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )

    def ask(self, job: dict[str, Any]) -> Any:
        print(json.dumps(job), file=self._process.stdin)
        return json.loads(self._process.stdout.readline())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()


if __name__ == "__main__":
    for line in sys.stdin:
        asked = json.loads(line)
        print(json.dumps(search_to_depth(asked) if "search" in asked else rate_of(asked)), flush=True)
