"""Times one count or search, here or in another installation. It uses the public interface alone."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from typing import Any, Self

import pyboard

SEARCH_SECONDS = 0.3


def rate_of(job: dict[str, Any]) -> float:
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

    def rate(self, job: dict[str, Any]) -> float:
        print(json.dumps(job), file=self._process.stdin)
        return float(self._process.stdout.readline())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()


if __name__ == "__main__":
    for line in sys.stdin:
        print(rate_of(json.loads(line)), flush=True)
