"""How long an engine may think, and how it is told so."""

from __future__ import annotations

from dataclasses import dataclass, field

from pyboard._clients.client import EngineSpec

DEFAULT_MOVETIME = 100
_SLOWEST_NODES_A_SECOND = 20_000
_USUAL_NODES_A_SECOND = 500_000
_TURNS_TO_GO = 30


@dataclass(frozen=True)
class Limits:
    nodes: int | None
    movetime: int | None
    clock: tuple[float, ...] | None  # The base and the increment, and both delays if it has either.

    def go(self, protocol: str, clocks: list[tuple[float, ...]]) -> str:
        """*clocks* has each seat's, with the seconds that are left in place of the base."""
        words = ["go"]
        if self.nodes is not None:
            words.append(f"nodes {self.nodes}")
        if self.movetime is not None:
            words.append(f"movetime {self.movetime}")
        if self.clock is not None:
            prefixes = [f"p{seat + 1}" for seat in range(len(clocks))] if protocol == "ugi" else ["w", "b"]
            seats = list(zip(prefixes, clocks, strict=True))
            words += (f"{prefix}time {max(1, int(clock[0] * 1000))}" for prefix, clock in seats)
            words += (f"{prefix}inc {int(clock[1] * 1000)}" for prefix, clock in seats)
            for prefix, clock in seats:
                delays = zip(("delay", "tldelay"), clock[2:], strict=False)
                words += (f"{prefix}{word} {int(seconds * 1000)}" for word, seconds in delays if seconds)
        return " ".join(words)

    def time_control(self) -> str:
        """As PGN's header has it. A time for each turn is written as fastchess does."""
        if self.clock is not None:
            parts = zip(("", "+", "d", "t"), self.clock, strict=False)
            return "".join(
                f"{sign}{each:f}".rstrip("0").rstrip(".") for sign, each in parts if each or not sign
            )
        return "-" if self.movetime is None else f"{self.movetime / 1000:g}/move"

    def longest(self, left: float, timelines: int) -> float:
        """In seconds, with *left* on the clock and so many active timelines."""
        if self.clock is not None:
            return left + sum(self.clock[2:3]) + timelines * sum(self.clock[3:])
        if self.movetime is not None:
            return self.movetime / 1000
        return (self.nodes or 0) / _SLOWEST_NODES_A_SECOND

    def usual_seconds(self) -> float:
        """A guess at what one turn of pyboard's takes."""
        if self.nodes is not None:
            return self.nodes / _USUAL_NODES_A_SECOND
        return self.share(self.clock[0] if self.clock else 0)

    def share(self, left: float) -> float:
        """When to stop an engine that heeds no limit."""
        shares = (
            []
            if self.clock is None
            else [min(left / 2, left / _TURNS_TO_GO + self.clock[1]) + sum(self.clock[2:]) / 2]
        )
        shares += [] if self.movetime is None else [self.movetime / 1000]
        return min(shares, default=DEFAULT_MOVETIME / 1000)


@dataclass(frozen=True)
class Contestant:
    engine: EngineSpec
    limits: Limits
    needs_stop: bool = False
    # The inner engine's EvalFile. It travels with the games, so a cluster's workers need no copy.
    network: bytes | None = field(default=None, repr=False)
