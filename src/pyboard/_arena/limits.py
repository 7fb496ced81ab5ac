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
    clock: tuple[float, float] | None

    def go(self, protocol: str, clocks: list[tuple[float, float]]) -> str:
        """*clocks* has each seat's seconds left and increment."""
        words = ["go"]
        if self.nodes is not None:
            words.append(f"nodes {self.nodes}")
        if self.movetime is not None:
            words.append(f"movetime {self.movetime}")
        if self.clock is not None:
            prefixes = [f"p{seat + 1}" for seat in range(len(clocks))] if protocol == "ugi" else ["w", "b"]
            seats = list(zip(prefixes, clocks, strict=True))
            words += (f"{prefix}time {max(1, int(left * 1000))}" for prefix, (left, _) in seats)
            words += (f"{prefix}inc {int(increment * 1000)}" for prefix, (_, increment) in seats)
        return " ".join(words)

    def time_control(self) -> str:
        """As PGN's header has it. A time for each turn is written as fastchess does."""
        if self.clock is not None:
            return "+".join(f"{seconds:f}".rstrip("0").rstrip(".") for seconds in self.clock).removesuffix(
                "+0"
            )
        return "-" if self.movetime is None else f"{self.movetime / 1000:g}/move"

    def longest(self, left: float) -> float:
        """In seconds, with *left* on the clock."""
        if self.clock is not None:
            return left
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
        shares = [] if self.clock is None else [min(left / 2, left / _TURNS_TO_GO + self.clock[1])]
        shares += [] if self.movetime is None else [self.movetime / 1000]
        return min(shares, default=DEFAULT_MOVETIME / 1000)


@dataclass(frozen=True)
class Contestant:
    engine: EngineSpec
    limits: Limits
    needs_stop: bool = False
    # The inner engine's EvalFile. It travels with the games, so a cluster's workers need no copy.
    network: bytes | None = field(default=None, repr=False)
