"""Where other systems differ from Linux. tools/windows runs these on Windows too."""

import json
import os
import subprocess
import sys

import pytest
from support import (
    PYBOARD,
    command_line,
    is_alive,
    many_timelines,
    output_of,
    run,
    scripted,
    unix_only,
    wait_until,
)

from pyboard._workers.processes import split_command

ENGINE = ("--engine", command_line(*PYBOARD))
SHORT_MATCH = ("--games", 2, "--nodes", 10, "--max-turns", 4, "--json")


def test_a_quoted_value_stays_in_its_argument():
    assert split_command('engine --book="my book.txt" -x') == ("engine", "--book=my book.txt", "-x")


def test_a_path_keeps_its_backslashes_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_command(r'"C:\My Engines\a.exe" C:\it' + "'s") == (r"C:\My Engines\a.exe", "C:\\it's")


def test_a_piped_position_is_not_read_in_the_locales_encoding():
    narrow = {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    output = run("perft", 1, "--position", "-", stdin="\ufeffvariant\xa0Standard\r\n", env=narrow).stdout
    assert output.endswith("Nodes searched: 20\n")


def test_more_workers_than_windows_can_wait_for(tmp_path):
    result = run("match", *ENGINE * 2, *SHORT_MATCH, "--concurrency", 64, "--out", tmp_path / "games")
    assert json.loads(result.stdout)["games"] == 2


def test_an_engine_behind_a_script_is_ended_and_a_journal_has_one_writer(tmp_path):
    pids = tmp_path / "pids"
    script = tmp_path / ("engine.bat" if sys.platform == "win32" else "engine")
    script.write_text(("@" if sys.platform == "win32" else "#!/bin/sh\n") + scripted("hang", pids) + "\n")
    script.chmod(0o755)
    match = [
        "match",
        *("--engine", command_line(script)) * 2,
        "--timeout",
        "300",
        "--out",
        tmp_path / "games",
    ]
    with subprocess.Popen([*PYBOARD, *match], stderr=subprocess.DEVNULL) as coordinator:
        try:
            wait_until(lambda: pids.exists() and len(pids.read_text().split()) >= 4)
            assert "in use by another run" in run(*match, status=1).stderr
        finally:
            coordinator.kill()
    wait_until(lambda: not any(map(is_alive, pids.read_text().split())))


SHORT_LIVED_THREADS = {
    "each is woken to end": "for n in range(3000): pyboard.chess.Board().perft(2 + n % 3, threads=2)",
    "each frees its memory": "for _ in range(30): Batch('chess5d', 64, threads=2, max_turns=6).playout()",
}


@pytest.mark.parametrize("case", SHORT_LIVED_THREADS)
def test_threads_that_come_and_go(case):
    program = f"import pyboard\nfrom pyboard.batch import Batch\n{SHORT_LIVED_THREADS[case]}\nprint('done')"
    assert output_of(sys.executable, "-c", program).strip() == "done"


DEEP_WORK = {
    "chess perft": "stopped('uci', 'startpos', 'go perft 100')",
    "5D perft": "stopped('5duci', 'startpos', 'go perft 100')",
    "Gype perft": "stopped('ugi', 'startpos', 'go perft 100')",
    "search": "chess.Board.from_position('fen k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1')"
    ".search(depth=60, nodes=300_000, threads=2)",
    "5D search": "chess5d.Board('Misc - Excessive').search(nodes=100_000, threads=2)",
    "Gype search": "gype.Board(players=4).search(nodes=100_000, threads=2)",
    "mate": "chess5d.Board('Very Small - Open').solve(mate=30, nodes=100_000)",
    "wide": f"board = chess5d.Board.from_fen({many_timelines(1024)!r}); board.status(); "
    "board.legal_turns.count(10); next(iter(board.legal_turns))",
    "nesting": "text = '[1/1/R:0:1:w]\\n' + '(1. Ra2 ' * 256 + ')' * 256; "
    "str(pyboard.read_game(io.StringIO(text)))",
    "batch": "pyboard.batch.Batch('chess5d', 8, threads=2, max_turns=40).playout()",
}
ON_A_SMALL_STACK = """
import io, threading, time, pyboard
from concurrent.futures import ThreadPoolExecutor
from pyboard import chess, chess5d, gype
from pyboard._protocol.loop import CommandLoop

class Slowly(io.BytesIO):
    def readline(self, *size):
        line = super().readline(*size)
        time.sleep(0.3 * (line == b"stop\\n"))
        return line

def stopped(dialect, position, command):
    lines = [dialect, "setoption name Threads value 2", "position " + position, command, "stop", ""]
    CommandLoop(output := io.BytesIO()).run(Slowly("\\n".join(lines).encode()))
    assert b"stopped before" in output.getvalue()

threading.stack_size(128 << 10)
ThreadPoolExecutor().submit(exec, input(), globals()).result()
print("done")
"""


@unix_only
@pytest.mark.parametrize("work", DEEP_WORK)
def test_deep_work_with_the_stacks_of_musl(work):
    # The limit is also the size of a thread that asks for none.
    command = ["sh", "-c", 'ulimit -s 512 && exec "$@"', "sh", sys.executable, "-c", ON_A_SMALL_STACK]
    assert output_of(*command, input=DEEP_WORK[work]) == "done\n"
