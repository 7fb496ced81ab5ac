"""How long an engine may think, and what happens when it does not heed that."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace

from pyboard import _core
from pyboard._arena.client import START_SECONDS, Client, EngineSpec, ForfeitError

ANSWERS = ("bestmove", "nobestmove")
DEFAULT_MOVETIME = 100
_SLOWEST_NODES_A_SECOND = 20_000
_TURNS_TO_GO = 30
# An engine that heeds the smallest limit has answered long before this.
_PROBE_SECONDS = 1.5
# Some engines count their nodes only now and then.
_MOST_PROBE_NODES = 20_000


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

    def longest(self, left: float) -> float:
        """In seconds, with *left* on the clock."""
        if self.clock is not None:
            return left
        if self.movetime is not None:
            return self.movetime / 1000
        return (self.nodes or 0) / _SLOWEST_NODES_A_SECOND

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


def _probe(client: Client, game: _core.Game, limits: Limits) -> tuple[bool, int]:
    """Whether it waits for `stop`, and the nodes that it reports."""
    smallest = Limits(limits.nodes and 1, limits.movetime and 1, limits.clock and (0.1, 0))
    go = smallest.go(client.spec.protocol, [(0.1, 0)] * game.seats())
    # It may ignore the whole of a `go` with words that it does not know.
    reminders = [(_PROBE_SECONDS, ["stop"]), (2 * _PROBE_SECONDS, ["go", "stop"])]
    client.set_position(game, START_SECONDS)
    started = time.monotonic()
    lines = client.ask([go], ANSWERS, 3 * _PROBE_SECONDS, reminders)
    counts = [words[words.index("nodes") + 1] for words in lines if "nodes" in words[:-1]]
    return time.monotonic() - started >= _PROBE_SECONDS, int(counts[-1][:18]) if counts and counts[
        -1
    ].isdecimal() else 0


def try_out(contestant: Contestant, name: str, position: str) -> tuple[Contestant, str | None]:
    """How to run an engine, and a warning. A bad option raises, and other faults wait for the games."""
    engine, limits = contestant.engine, contestant.limits
    try:
        with Client(engine) as client:
            client.begin_game(START_SECONDS)
            needs_stop, nodes = (
                _probe(client, _core.open_game(name, position), limits)
                if engine.protocol == "5duci"
                else (False, 0)
            )
    except ForfeitError:
        return contestant, None
    warning = None
    if needs_stop:
        when = "on the clock" if limits.movetime or limits.clock else f"after {DEFAULT_MOVETIME} ms"
        warning = f"it thinks until it is stopped, so it gets a stop {when}"
    if limits.nodes and (needs_stop or nodes > _MOST_PROBE_NODES):
        warning = f"--nodes cannot be enforced: {warning or 'it searches past that limit'}"
    return replace(contestant, needs_stop=needs_stop), warning
