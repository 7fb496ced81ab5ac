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

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "fuzz"
CORE_TARGETS = ("5dfen", "moves", "gype", "c", "network", "games", "records", "questions")


def fuzz_protocol(data: bytes) -> None:
    from pyboard._protocol.loop import CommandLoop

    # A table or a number of threads as large as the fuzzer likes would only test the machine.
    if not any(
        word in data.lower().replace(b" ", b"") for word in (b"hash", b"threads", b"quit", b"evalfile")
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


PYTHON_TARGETS = {"protocol": fuzz_protocol, "pickles": fuzz_pickles}


def seeds(target: str) -> Iterator[str]:
    from pyboard import read_game
    from pyboard._suites import read_suite

    records = [
        record
        for path in (ROOT / "tests" / "suites").glob("*.perft")
        for record in read_suite(io.BytesIO(path.read_bytes()), "")[:40]
    ]
    samples = [
        path.read_text()
        for path in (ROOT / "tests" / "samples").iterdir()
        if path.suffix in (".5dpgn", ".gype", ".pgn")
    ]
    if target == "games":
        yield from (path.read_text() for path in (ROOT / "tests" / "samples").glob("*games.txt"))
    yield from samples if target in ("records", "pickles") else ()
    if target == "records":
        yield from (
            path.read_text()
            for path in (ROOT / "tests" / "records" / "cases").iterdir()
            if path.suffix != ".tsv"
        )
        yield from (json.dumps(read_game(io.StringIO(each)).to_dict()) for each in samples)
    if target == "questions":
        for line in (ROOT / "tests" / "view" / "routes.jsonl").read_text().splitlines():
            route, request = json.loads(line)["route"], json.loads(line)["request"]
            yield f"{route}\n{request if isinstance(request, str) else json.dumps(request)}"
        yield 'setup\n{"game": "chess5d", "set": {"size": "3x3"}, "add": ["1:1:w"], "put": {"a1": "K*"}}'
        yield 'setup\n{"game": "gype", "fen": "", "set": {"seats": "swn"}, "put": {"e5": "sF"}}'
        yield 'turn\n{"game": "gype", "start": "startpos", "move": "d1@", "known": ["d1@=E"]}'
        yield 'why_not\n{"game": "gype", "start": "startpos", "chain": ["d1"], "cell": "d3"}'
    yield "(0T1)a1a2 !(1T1)Wb2>(0T1)b2 (-1T1)a1a2 (1T1)c2c4 submit !(L-1)O-O !K>>$(L+T-1)c4=N"
    for record in records:
        handshake = {"chess5d": "5duci", "gype": "ugi", "chess": "uci"}[record.game]
        if target == "c":
            yield f"{record.game}\n{record.position}\ns2\nu\ne\nv\np2\nb9\nf"
        elif target == "questions":
            yield "view\n" + json.dumps({"game": record.game, "start": record.position})
        elif target == "protocol":
            questions = "query status\ngo wtime 9 nodes 50\ngo perft 1\nd\n"
            yield f"{handshake}\nsetoption name Seats value 3\nposition {record.position}\n{questions}"
        elif target == "pickles" or record.game == {"5dfen": "chess5d", "gype": "gype"}.get(target):
            yield record.position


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
        import pyboard.records  # noqa: F401
    atheris.Setup(sys.argv, PYTHON_TARGETS[target])
    atheris.Fuzz()


def finds_something(target: str, core: Path | None, seconds: int) -> bool:
    (corpus := WORK / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_text(seed)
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
