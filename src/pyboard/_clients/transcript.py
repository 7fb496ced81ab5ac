"""All that the engines of one task were told and said, for `match --log`."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, TypeVar

from pyboard._errors import Error, printable

ResultT = TypeVar("ResultT")
_MOST_CHARACTERS = 64 << 20


class Transcript:
    def __init__(self, is_kept: bool = False) -> None:
        self._lines: list[str] = []
        self._room = _MOST_CHARACTERS if is_kept else 0
        self._started = time.perf_counter()

    def add(self, engine: str, sign: str, line: str) -> None:
        if self._room <= 0:
            return
        self._lines.append(
            printable(f"{time.perf_counter() - self._started:.3f} {engine} {sign} {line}") + "\n"
        )
        self._room -= len(self._lines[-1])
        if self._room <= 0:
            self._lines.append("The rest is left out: it is past the limit of 64 MiB for one game.\n")

    def __str__(self) -> str:
        return "".join(self._lines)


def transcribed(task: Callable[..., ResultT], is_kept: bool, *arguments: Any) -> tuple[ResultT | Error, str]:
    """Run `task(transcript, *arguments)`. An error is returned, so that its transcript is not lost."""
    transcript = Transcript(is_kept)
    try:
        return task(transcript, *arguments), str(transcript)
    except Error as error:
        return error, str(transcript)
