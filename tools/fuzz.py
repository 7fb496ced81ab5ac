"""Coverage-guided fuzzing: libFuzzer for the core, which needs Clang, and Atheris for the Python layer.

    python3 tools/environment.py fuzz && .venv/bin/python tools/fuzz.py --seconds 600 [TARGET...]

Each target has a core to itself, so others wait their turn. Corpora, logs and findings stay in build/fuzz.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest import mock

from fuzz_seeds import seeds_for

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "fuzz"
CORE_TARGETS = ("5dfen", "moves", "gype", "c", "network", "games", "records", "trees", "questions", "referee")


def fuzz_protocol(data: bytes) -> None:
    from pyboard._protocol.loop import CommandLoop

    # A table or a number of threads as large as the fuzzer likes would only test the machine.
    if not any(
        word in data.lower().replace(b" ", b"")
        for word in (b"hash", b"threads", b"quit", b"evalfile", b"bookfile")
    ):
        output = io.BytesIO()
        CommandLoop(output).run(io.BytesIO(data + b"\nstop\n5duci\n"))
        assert output.getvalue().endswith(b"5duciok\n")


def fuzz_pickles(data: bytes) -> None:
    """Pickle itself runs whatever it is told to, so this feeds only the states that our classes receive."""
    import pyboard
    from pyboard import chess, chess5d, gype

    text = data.decode(errors="surrogateescape")
    state = {"version": 1, "position": text, "seed": len(data) - 9, "game": "chess5d", "record": text}
    for made in (chess5d.Board(), gype.Board(), chess.Board(), pyboard.Game()):
        with suppress(pyboard.InputError):
            made.__setstate__(state)
            assert str(pickle.loads(pickle.dumps(made))) == str(made) or isinstance(made, pyboard.Game)


def _requests_in(data: bytes) -> Iterator[dict[str, Any]]:
    for line in data.splitlines():
        with suppress(ValueError, RecursionError):
            if isinstance(request := json.loads(line), dict):
                yield request


def fuzz_rooms(data: bytes) -> None:
    """The first line opens a room, and each other is a player's request. A refusal must change nothing."""
    import pyboard
    from pyboard._rooms.room import Room

    def shown(room: Room) -> object:
        return room.state_text(), json.loads(f"{{{room.public_text(None)}}}"), room.private_values()

    requests = _requests_in(data)
    try:
        room = Room.opened(next(requests, {}))
    except pyboard.InputError:
        return
    # A clock that runs out would change the room by itself.
    with mock.patch("time.monotonic", return_value=0.0):
        room = Room.restored(room.state_text(), room.referee.stored() if room.referee else None)
        for request in requests:
            before = shown(room)
            try:
                room.act(len(str(request.get("by", ""))) % room.size, request)
            except pyboard.InputError:
                assert shown(room) == before
        again = Room.restored(room.state_text(), room.referee.stored() if room.referee else None)
        assert shown(again) == shown(room)


PYTHON_TARGETS = {"protocol": fuzz_protocol, "pickles": fuzz_pickles, "rooms": fuzz_rooms}


def build_core() -> Path:
    flags = (
        "-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
    )
    settings = [
        "CMAKE_CXX_COMPILER=clang++",
        "CMAKE_BUILD_TYPE=None",
        f"CMAKE_CXX_FLAGS={flags}",
        "PYBOARD_FUZZERS=ON",
        "PYBOARD_V3=OFF",
    ]
    subprocess.run(
        ["cmake", "-S", ROOT, "-B", WORK / "core", *(f"-D{each}" for each in settings)], check=True
    )
    subprocess.run(["cmake", "--build", WORK / "core", "--parallel", "2"], check=True)
    return WORK / "core" / "tests" / "core" / "core_fuzzer"


def run_atheris(target: str) -> None:
    import atheris

    with atheris.instrument_imports(include=["pyboard"]):
        import pyboard._protocol.loop
        import pyboard._rooms.room
        import pyboard.records  # noqa: F401
    atheris.Setup(sys.argv, PYTHON_TARGETS[target])
    atheris.Fuzz()


def finds_something(target: str, core: Path | None, seconds: int) -> bool:
    (corpus := WORK / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds_for(target)):
        (corpus / f"seed-{number}").write_text(seed, "utf-8")
    command = [core] if target in CORE_TARGETS else [sys.executable, __file__]
    options = [f"-max_total_time={seconds}", "-timeout=60", "-max_len=2000", f"-artifact_prefix={corpus}-"]
    with open(f"{corpus}.log", "w") as log:
        environment = {**os.environ, "PYBOARD_FUZZ": target}
        status = subprocess.call([*command, *options, corpus], stdout=log, stderr=log, env=environment)
    print(f"{target}: {'a finding' if status else 'nothing found'}; see {corpus}.log", flush=True)
    return status != 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", default=[*CORE_TARGETS, *PYTHON_TARGETS])
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()
    core = build_core() if set(arguments.targets) & set(CORE_TARGETS) else None
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = list(
            pool.map(lambda each: finds_something(each, core, arguments.seconds), arguments.targets)
        )
    return any(findings)


if __name__ == "__main__":
    sys.exit(run_atheris(os.environ["PYBOARD_FUZZ"]) if "PYBOARD_FUZZ" in os.environ else main())
