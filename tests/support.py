"""What several test files share."""

import csv
import ctypes
import importlib
import os
import queue
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

import pyboard
from pyboard._suites import read_suite

ROOT = Path(__file__).resolve().parent.parent
SUITES = ROOT / "tests" / "suites"
SAMPLES = ROOT / "tests" / "samples"
PUZZLES = ROOT / "src" / "pyboard" / "_web" / "static" / "puzzles.5dpgn"
PYBOARD = [sys.executable, "-m", "pyboard"]
# Long enough for a busy machine: no test measures speed.
PATIENCE = 120
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal, limit or shell")


def run(*arguments, stdin="", status=0, **options):
    result = subprocess.run(
        [*PYBOARD, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        **options,
    )
    assert result.returncode == status, f"exit {result.returncode}: {result.stderr}{result.stdout}"
    assert "Traceback" not in result.stderr
    return result


def command_line(*words):
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(map(str, words))


def scripted(fault, pids):
    return command_line(sys.executable, ROOT / "tests" / "arena" / "scripted_engine.py", fault, pids)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    if sys.platform == "win32":
        kernel, synchronize = ctypes.windll.kernel32, 0x100000
        process = kernel.OpenProcess(synchronize, False, int(pid))
        return bool(process) and kernel.WaitForSingleObject(process, 0) != 0
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def talk(*commands):
    return run(stdin="".join(f"{command}\n" for command in commands)).stdout.splitlines()


def compiled(source, folder):
    """A C program, built against the installed library."""
    library, program = pyboard.get_library_dir(), Path(folder) / source.stem
    flags = [f"-I{pyboard.get_include()}", f"-L{library}", f"-Wl,-rpath,{library}", "-lpyboard"]
    subprocess.run(
        ["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", source, "-o", program, *flags], check=True
    )
    return program


def need_openspiel():
    """Skips where it is not installed, and otherwise gives `pyspiel` with our games registered."""
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")
    importlib.import_module("pyboard.envs.openspiel")
    return pyspiel


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def suite(path):
    with open(SUITES / path, "rb") as file:
        return read_suite(file, str(path))


def games_folder():
    if not os.environ.get("PYBOARD_GAMES"):
        pytest.skip("set PYBOARD_GAMES to the folder of public game files")
    return Path(os.environ["PYBOARD_GAMES"])


def tangle(name="tangle-huge"):
    return next(record.position for record in suite("gype-speed.perft") if record.id == name)


def cases(name):
    """The rows of a table in tests/suites, by their first column."""
    lines = (line for line in (SUITES / name).read_text().splitlines() if not line.startswith("#"))
    return {row["id"]: row for row in csv.DictReader(lines, delimiter="\t")}


def hard_position(name):
    return cases("hard-positions.tsv")[name]["position"]


def slow_position():
    """It has a legal turn, which takes the clause solver a good part of a second to find."""
    return (SAMPLES / "slow-first-turn.position").read_text().strip()


def ends_in_mate(board, line):
    board = board.copy()
    for turn in line.pv:
        board.push_turn(turn)
    return board.is_checkmate() and len(line.pv) == 2 * line.mate - 1


def many_timelines(count, board="k2/3/2K"):
    """Half on each side of the centre, so that all are active."""
    return " ".join(f"[{board}:{line}:1:w]" for line in range(-((count - 1) // 2), count // 2 + 1))


class LiveEngine:
    def __init__(self):
        self.process = subprocess.Popen(
            PYBOARD, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self._lines = queue.Queue()
        threading.Thread(
            target=lambda: [self._lines.put(line.rstrip("\n")) for line in self.process.stdout], daemon=True
        ).start()

    def send(self, *commands):
        self.process.stdin.write("".join(f"{command}\n" for command in commands))
        self.process.stdin.flush()

    def until(self, *prefixes):
        lines = [self._lines.get(timeout=PATIENCE)]
        while not lines[-1].startswith(prefixes):
            lines.append(self._lines.get(timeout=PATIENCE))
        return lines

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Server:
    """Its rooms are in a folder of its own, unless an option names their file."""

    def __init__(self, port=0, *options):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        if "--rooms" not in options:
            options = (*options, "--rooms", Path(self._folder.name) / "rooms.sqlite")
        self.process = subprocess.Popen(
            [*PYBOARD, "serve", "--port", str(port), *options], stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(self.address.rstrip("/").rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._folder.cleanup()
