"""Each limit just below and just above, under a 4 GiB cap, and the ways in which a machine fails."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from support import PATIENCE, PYBOARD, SAMPLES, many_timelines, run

MIB = 1 << 20


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def capped(*arguments, **options):
    return run(*arguments, **options, **limited(resource.RLIMIT_AS, 4096 * MIB))


def padded(text, size):
    return text + " " * (size - len(text))


def nested(levels):
    return "[1/1/R:0:1:w]\n" + "(1. Ra2 " * levels + ")" * levels


BRANCH = " moves (0T1)c1(1T1)c2 (2T1)c1(1T1)c2"
POSITIONS = [
    ("fen [8/8/8/8/8/8/8/7K:0:1:w]", "fen [8/8/8/8/8/8/8/8/7K:0:1:w]", "8x8"),
    (f"fen {many_timelines(1024)}", f"fen {many_timelines(1025)}", "1,024 timelines"),
    (f"fen {many_timelines(1023)}{BRANCH}", f"fen {many_timelines(1024)}{BRANCH}", "1,024 timelines"),
    ("fen [2/1k:0:4096:b]", "fen [2/1k:0:4097:w]", "T 4,096"),
    ("fen [2/1K:0:4096:w] moves (0T4096)b1a1", "fen [2/1k:0:4096:b] moves (0T4096)b1a1", "T 4,096"),
    (padded("startpos", 16 * MIB - len("position ")), padded("startpos", 16 * MIB), "16 MiB"),
]


@pytest.mark.parametrize(("below", "above", "limit"), POSITIONS, ids=[row[2] for row in POSITIONS])
def test_limits_of_a_position(below, above, limit):
    lines = capped(stdin=f"position {below}\nquery status\nposition {above}\nisready\n").stdout.splitlines()
    assert lines[0] == "response none" and f"limit of {limit}" in lines[1] and lines[2] == "readyok"


def test_the_longest_timeline():
    walk = ["a1b1", "h8g8", "b1a1", "g8h8"]
    moves = " ".join(f"(0T{ply // 2 + 1}){walk[ply % 4]} submit" for ply in range(8190))
    assert (
        capped(stdin=f"position fen [7k/8/8/8/8/8/8/K7:0:1:w] moves {moves}\ngo depth 1\n").stdout.count(
            "bestmove (0T4096)"
        )
        == 1
    )


@pytest.mark.parametrize(
    ("below", "above", "limit"),
    [
        (nested(256), nested(257), "256"),
        (padded("1. e3 /", 16 * MIB - 1), padded("1. e3 /", 16 * MIB) + "e6", "16 MiB"),
    ],
    ids=["variations", "text"],
)
def test_limits_of_a_record(below, above, limit):
    capped("convert", "-", "--to", "json", stdin=below)
    result = capped("check", "-", stdin=f'{above}\n\n[Board "Small"]\n', status=1)
    assert f"limit of {limit}" in result.stderr and result.stdout == "-: game 2: 0 turns, none\n"


def test_the_limit_of_depth():
    stalemate = ("--position", "fen [8/8/8/8/8/8/1n6/8:0:1:w]")
    assert capped("perft", 128, *stalemate).stdout.endswith("Nodes searched: 0\n")
    assert "limit is 0 to 128" in capped("perft", 129, *stalemate, status=1).stderr


def test_a_table_that_cannot_be_allocated():
    lines = capped(stdin="setoption name Hash value 8192\ngo depth 1\n").stdout.splitlines()
    assert lines[0] == "info string error: cannot allocate a table of 8192 MB" and lines[-1].startswith(
        "bestmove"
    )
    assert "cannot allocate" in capped("perft", 2, "--hash", 8192, status=1).stderr


def test_a_full_disk_leaves_no_file(tmp_path):
    # Past this limit a write fails just as it does on a full disk.
    full = limited(resource.RLIMIT_FSIZE, 100)
    result = run(
        "convert", SAMPLES / "branches.5dpgn", "--to", "svg", "--out", tmp_path / "out.svg", status=1, **full
    )
    assert "out.svg" in result.stderr and not list(tmp_path.iterdir())
    with open(tmp_path / "list", "w") as file:
        result = subprocess.run(
            [*PYBOARD, "variants"], stdout=file, stderr=subprocess.PIPE, text=True, **full
        )
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("arguments", [["variants"], []])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*PYBOARD, *arguments],
        input=b"go infinite\n",
        stdout=writer,
        stderr=subprocess.PIPE,
        timeout=PATIENCE,
    )
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_long_count(number):
    program = "import sys, pyboard._cli.app, pyboard.__main__ as m; print(flush=True); sys.exit(m.main())"
    command = [sys.executable, "-c", program, "perft", "20", "--threads", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(number)
        assert process.communicate(timeout=PATIENCE) == (b"", b"") and process.returncode == 128 + number


@pytest.mark.parametrize(
    "arguments",
    [["perft"], ["perft", "x"], ["perft", "1", "--variant", "Small", "--position", "startpos"], ["nonesuch"]],
)
def test_wrong_usage_exits_with_2(arguments):
    assert run(*arguments, status=2).stdout == ""


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("uvicorn", ["serve"], "web"),
        ("distributed", ["perft", "2", "--scheduler", "tcp://127.0.0.1:1"], "cluster"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(module, arguments, extra):
    program = f"import sys, pyboard.__main__ as m; sys.modules['{module}'] = None; sys.exit(m.main())"
    result = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 1 and f'pip install ".[{extra}]"' in result.stderr
