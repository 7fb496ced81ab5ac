"""What an engine says of its turn, and ending a game early by that."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from pyboard import _core

_MATE_SCORE = 100_000


class Opinion(NamedTuple):
    """The mover's, from its last `info` line with a score."""

    score: int
    mate: int
    depth: str

    @classmethod
    def of(cls, score: int, mate: int | None, depth: str) -> Opinion:
        if mate is None:
            return cls(score, 0, depth)
        return cls(_MATE_SCORE if mate > 0 else -_MATE_SCORE, mate, depth)

    @classmethod
    def among(cls, lines: list[list[str]]) -> Opinion | None:
        for line in map(" ".join, reversed(lines)):
            found = re.match(
                r"info (?!string)(?!.*\bmultipv (?!1\b)).*\bscore (cp|mate) ([-+]?[0-9]{1,9})\b", line
            )
            if found:
                number, depth = int(found[2]), re.search(r" depth ([0-9]{1,9})\b", line)
                return cls.of(number, number if found[1] == "mate" else None, depth[1] if depth else "")
        return None


def comment_on(game: _core.Game, opinion: Opinion | None, seconds: float) -> str:
    """On the mover's turn, as PGN's readers know it."""
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    taken = f"[%emt {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]"
    if opinion is None:
        return taken
    score = _core.eval_text(game, opinion.score, opinion.mate).removeprefix("+")
    doubt = f" {_core.likely_mate_words}" if not opinion.mate and _core.likely_mate_in(opinion.score) else ""
    return f"[%eval {score}{',' if opinion.depth else ''}{opinion.depth}] {taken}{doubt}"


@dataclass(frozen=True)
class Adjudication:
    win: tuple[int, int] | None  # a score, and for how many rounds
    draw: tuple[int, int, int] | None  # the same, and from which turn on

    def winner(self, scores: list[list[int | None]], turns_played: int) -> int | None:
        """A seat, -1 for a draw, or None to play on. *scores* has each seat's own, and all must agree."""

        def latest(rounds: int) -> list[list[int]]:
            known = [[score for score in own[-rounds:] if score is not None] for own in scores]
            return known if all(len(own) == rounds for own in known) else []

        if self.win and (recent := latest(self.win[1])):
            ahead = [seat for seat, own in enumerate(recent) if min(own) >= self.win[0]]
            if ahead and sum(max(own) <= -self.win[0] for own in recent) == len(recent) - 1:
                return ahead[0]
        if self.draw and turns_played >= self.draw[2] and (recent := latest(self.draw[1])):
            return -1 if max(abs(score) for own in recent for score in own) <= self.draw[0] else None
        return None
