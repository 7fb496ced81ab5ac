"""The words of a `go` command."""

from __future__ import annotations

import re
from collections import deque
from typing import Any

from pyboard import _core
from pyboard._errors import quoted
from pyboard._names import as_seed
from pyboard._protocol.options import parse_integer

_SEAT_PREFIXES = (("w", "p1"), ("b", "p2"), ("p3",), ("p4",))
_CLOCK_WORDS = ("time", "inc", "delay", "tldelay")
_NUMBERS = {"depth", "nodes", "mate", "movetime", "movestogo", "perft"} | {
    prefix + word for prefixes in _SEAT_PREFIXES for prefix in prefixes for word in _CLOCK_WORDS
}
_FLAGS = {"infinite", "ponder", "rolls", "setup"}
_KEYWORDS = _NUMBERS | _FLAGS | {"searchmoves"}
_DEEPEST = 128
_LARGEST = 10**18


def _range_of(word: str) -> tuple[int, int]:
    if word in ("depth", "mate"):
        return 1, _DEEPEST
    # A GUI may send a clock that has run below zero.
    return -_LARGEST if word.endswith("time") and word != "movetime" else 0, _LARGEST


class Go:
    """A GUI waits for a search's answer, so what is wrong with its words only gets `remarks`."""

    def __init__(self, words: list[str]) -> None:
        self.numbers: dict[str, int] = {}
        self.flags: set[str] = set()
        self.searchmoves: list[str] = []
        self.remarks: list[str] = []
        listing = False
        rest = deque(words)
        while rest:
            word = rest.popleft()
            listing = word == "searchmoves" or (listing and word not in _KEYWORDS)
            if word == "perft":
                self.numbers[word] = parse_integer(word, rest.popleft() if rest else "")
            elif word in _NUMBERS:
                self._take_number(word, rest.popleft() if rest and rest[0] not in _KEYWORDS else "")
            elif word in _FLAGS:
                self.flags.add(word)
            elif not listing:
                self.remarks.append(f"{quoted(word)} is not a word of 'go'")
            elif word != "searchmoves":
                self.searchmoves.append(word)

    def _take_number(self, word: str, text: str) -> None:
        if not re.fullmatch(r"[-+]?[0-9]+(\.[0-9]*)?", text):
            self.remarks.append(f"{word} needs a number, not {quoted(text)}")
            return
        low, high = _range_of(word)
        number = float(text) if "." in text or len(text) > 30 else int(text)
        self.numbers[word] = int(max(low, min(number, high)))
        if not low <= number <= high:
            self.remarks.append(
                f"{word} {quoted(text)} is out of range, and is taken as {self.numbers[word]}"
            )

    def _seconds(self, seat: int, word: str) -> float | None:
        for prefix in _SEAT_PREFIXES[seat]:
            if prefix + word in self.numbers:
                return self.numbers[prefix + word] / 1000
        return None

    def limits(self, game: _core.Game, values: dict[str, str], only: list[str]) -> dict[str, Any]:
        seat, is_infinite = game.seat_to_move(), "infinite" in self.flags
        times = {
            "clock": self._seconds(seat, "time"),
            "movetime": self.numbers["movetime"] / 1000 if "movetime" in self.numbers else None,
        }
        delay, timeline_delay = self._seconds(seat, "delay") or 0, self._seconds(seat, "tldelay") or 0
        return {
            **{name: self.numbers.get(name) for name in ("depth", "nodes", "mate")},
            **({"infinite": True} if is_infinite else times),
            "increment": self._seconds(seat, "inc"),
            "delay": delay + game.active_timelines() * timeline_delay,
            "turns_to_go": self.numbers.get("movestogo"),
            "overhead": int(values["Move Overhead"]) / 1000,
            "multipv": int(values["MultiPV"]),
            "skill": int(values["Skill Level"]),
            "seed": as_seed(int(values["Seed"])),
            "player": values["Player"],
            "root_moves": only,
        }
