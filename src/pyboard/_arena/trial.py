"""Tries an engine before a match: whether it starts, which build it is, and whether it heeds its limit."""

from __future__ import annotations

import hashlib
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pyboard import _core
from pyboard._arena.inner_player import InnerPlayer
from pyboard._arena.limits import Contestant, Limits
from pyboard._clients.client import ANSWERS, START_SECONDS, Client, EngineSpec, ForfeitError
from pyboard._clients.transcript import Transcript
from pyboard._errors import InputError, quoted

# An engine that heeds the smallest limit has answered long before this.
_PROBE_SECONDS = 1.5
# Without a count of its nodes, only the time shows that an engine has searched more than one.
_LONGEST_NODE_SECONDS = 0.4
# Some engines count their nodes only now and then.
_MOST_PROBE_NODES = 20_000
_SCRIPTS = (".py", ".js", ".mjs", ".jar", ".sh", ".rb", ".pl", ".dll", ".exe")
_OPTION_OF_KNOWLEDGE = re.compile("eval|net|nnue|weight|book", re.IGNORECASE)


@dataclass(frozen=True)
class Trial:
    build: str  # It changes when the engine does.
    needs_stop: bool


def _probe(client: Client, game: _core.Game, limits: Limits) -> tuple[float, int | None]:
    """The seconds that it takes for the smallest limit, and the nodes that it reports."""
    smallest = (
        Limits(1, None, None)
        if limits.nodes
        else Limits(None, limits.movetime and 1, limits.clock and (0.1, 0))
    )
    go = smallest.go(client.spec.protocol, [(0.1, 0)] * game.seats())
    # It may ignore the whole of a `go` with words that it does not know.
    reminders = [(_PROBE_SECONDS, ["stop"]), (2 * _PROBE_SECONDS, ["go", "stop"])]
    client.set_position(game, START_SECONDS)
    started = time.perf_counter()
    lines = client.ask([go], ANSWERS, 3 * _PROBE_SECONDS, reminders)
    counts = re.findall(r"\bnodes ([0-9]{1,18})", " ".join(map(" ".join, lines)))
    return time.perf_counter() - started, int(counts[-1]) if counts else None


def _heeds_nodes(client: Client, game: _core.Game, limits: Limits) -> bool:
    # The first search may also load a network, or meet a busy machine.
    for _ in range(2):
        seconds, nodes = _probe(client, game, limits)
        if (
            seconds < _LONGEST_NODE_SECONDS
            if nodes is None
            else nodes <= _MOST_PROBE_NODES and seconds < _PROBE_SECONDS
        ):
            return True
    return False


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _build(engine: EngineSpec, greeting: list[list[str]]) -> str:
    """Its own name for itself, and a hash of its program, its scripts and the networks that it is given."""
    name = next((" ".join(words[2:]) for words in greeting if words[:2] == ["id", "name"]), "")
    files = [value for option, value in engine.options if _OPTION_OF_KNOWLEDGE.search(option)]
    # Our name tells the build, and is the same on all the machines of a cluster.
    if not re.fullmatch(r"pyboard \S+ [0-9a-f]+", name):
        files += [
            shutil.which(engine.command[0]) or "",
            *(word for word in engine.command[1:] if word.endswith(_SCRIPTS)),
        ]
    digests = []
    for file in files:
        with suppress(OSError):
            if Path(file).is_file():
                digests.append(_digest(Path(file).read_bytes()))
    return " ".join([name[:200], *digests]).strip()


def _try_inner(contestant: Contestant) -> Trial:
    # This shows whether the worker's build has the options, and room for the table.
    InnerPlayer(contestant)
    digests = [_digest(contestant.network)] if contestant.network else []
    return Trial(" ".join(["pyboard", _core.version, _core.build_id, *digests]), needs_stop=False)


def try_out(transcript: Transcript, contestant: Contestant, name: str, position: str) -> Trial:
    """Raise if the engine cannot start, or would not play as asked. A fault in a search waits for a game."""
    if contestant.engine.is_inner:
        return _try_inner(contestant)
    engine, limits, game = contestant.engine, contestant.limits, _core.open_game(name, position)
    needs_stop = False
    with Client(engine, transcript) as client:
        try:
            greeting = client.begin_game(START_SECONDS)
            if engine.protocol == "5duci":
                # 5DUCI has no `id`. Ours gives its name in UCI, and others must ignore the word.
                greeting += client.prepare(["uci"], START_SECONDS)
                client.begin_game(START_SECONDS)
        except ForfeitError as failure:
            raise client.failure(f"the engine {quoted(engine.name)} does not start ({failure})") from None
        with suppress(ForfeitError):
            if limits.nodes and not _heeds_nodes(client, game, limits):
                raise InputError(
                    f"the engine {quoted(engine.name)} ignores --nodes: give it a limit of its own, "
                    "such as --movetime N:100 for engine N"
                )
            if not limits.nodes and engine.protocol == "5duci":
                needs_stop = _probe(client, game, limits)[0] >= _PROBE_SECONDS
    return Trial(_build(engine, greeting), needs_stop)
