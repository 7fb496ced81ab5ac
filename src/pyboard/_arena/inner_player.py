"""The engine of this process as a player, with no pipe between it and the referee."""

from __future__ import annotations

import threading
import time
from contextlib import nullcontext

from pyboard import _core
from pyboard._arena.adjudication import Opinion
from pyboard._arena.limits import Contestant, Limits
from pyboard._arena.player import Answer, Clocks
from pyboard._clients.client import EngineSpec
from pyboard._clients.transcript import Transcript
from pyboard._errors import InputError, quoted
from pyboard._protocol.go import Go
from pyboard._protocol.options import OPTIONS, TUNABLES, chosen_book, parse_setoption
from pyboard._seeds import derived_seed
from pyboard._workers.cancellation import task_control

_OF_PLAY = (
    "Threads",
    "Hash",
    "MultiPV",
    "Skill Level",
    "Move Overhead",
    "Seed",
    "Player",
    "EvalFile",
    "OwnBook",
    "BookFile",
)
# A tuning build's constants are the whole process's, so there one search runs at a time.
_TUNING = threading.Lock() if TUNABLES else nullcontext()


def option_values(engine: EngineSpec) -> dict[str, str]:
    """Those of all options. Raise InputError for one that would not change its play."""
    values = {option.name: option.default for option in OPTIONS} | {"Move Overhead": "0"}
    for given, text in engine.options:
        try:
            name, value = parse_setoption(["name", *given.split(), "value", text])
            if name not in (*_OF_PLAY, *TUNABLES):
                raise InputError("it has no effect here")
            # A bad book is refused before any game is played.
            if name == "BookFile":
                chosen_book(values | {name: value})
        except InputError as error:
            option = quoted(f"{given}={text}")
            raise InputError(
                f"the engine {quoted(engine.name)} rejects the option {option}: {error}"
            ) from None
        values[name] = value
    return values


class InnerPlayer:
    """It keeps its table from turn to turn also at fixed nodes, which then stand for a clock."""

    def __init__(self, contestant: Contestant) -> None:
        self._contestant, self._values = contestant, option_values(contestant.engine)
        self._engine = _core.Engine(int(self._values["Threads"]), int(self._values["Hash"]))
        self._engine.use(None if contestant.network is None else _core.Network(contestant.network))
        self._book = chosen_book(self._values)
        self._transcript, self._control, self._seed = Transcript(), _core.Control(), 0

    def begin(self, game: _core.Game, seed: int, transcript: Transcript) -> None:
        self._transcript, self._control, self._seed = transcript, task_control(), seed
        self._engine.clear()

    def _limits(self, game: _core.Game) -> Limits:
        """A seed varies the nodes by up to a tenth, so that equal settings play different games."""
        limits, seed = self._contestant.limits, int(self._values["Seed"])
        if limits.nodes is None or seed == 0:
            return limits
        spread = limits.nodes // 10
        nodes = limits.nodes - spread + derived_seed(seed, game.key()) % (2 * spread + 1)
        return Limits(nodes, limits.movetime, limits.clock)

    def think(self, game: _core.Game, clocks: Clocks, timeout: float) -> Answer:
        go = self._limits(game).go("ugi", clocks)
        limits = Go(go.split()[1:]).limits(game, self._values, [])
        self._transcript.add(self._contestant.engine.name, "<", go)
        with _TUNING:
            for name, constant in TUNABLES.items():
                constant.set(int(self._values[name]))
            started = time.perf_counter()
            self._control.start_clock()
            known = self._book and self._book.answer(game, limits | {"seed": limits["seed"] ^ self._seed})
            report = known or self._engine.search(game, limits, self._control)
            taken = time.perf_counter() - started
        best = report["lines"][0]
        self._transcript.add(self._contestant.engine.name, ">", f"bestmove {best['pv'][0]}")
        return Answer(best["pv"][0], Opinion.of(best["score"], best["mate"], str(report["depth"])), taken)

    def close(self) -> None:
        pass
