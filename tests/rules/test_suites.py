import csv
import json
import os

import pytest
from support import SUITES, games_folder, run

from pyboard import chess, chess5d

CPU_PATHS = ["baseline", "x86-64-v3"]


def on_path(path):
    return {"env": {**os.environ, "PYBOARD_CPU": path}}


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("megabytes", [0, 8])
@pytest.mark.parametrize("public", [False, True])
def test_suites(path, threads, megabytes, public):
    files = [games_folder() / "real-games.perft"] if public else sorted(SUITES.glob("*.perft"))
    checks = sum(
        line.startswith(("perft", "rolls", "status", "mate"))
        for file in files
        for line in file.read_text().splitlines()
    )
    result = run("perft", "--suite", *files, "--threads", threads, "--hash", megabytes, **on_path(path))
    assert result.stdout == f"{checks} passed, 0 failed\n"


def test_a_wrong_count_fails_the_suite():
    text = "id start\nposition startpos\nperft 1 21\nperft 2 9999\nstatus none\n"
    result = run("perft", "--suite", "-", "--max-nodes", 100, stdin=text, status=1)
    assert result.stdout.splitlines() == ["-:1: start: perft 1: expected 21, found 20", "1 passed, 1 failed"]


@pytest.mark.parametrize(
    "text", ["", "id a\nposition startpos\nperft x 1\n", "id a\nperft 1 20\n", "title\n"]
)
def test_a_malformed_suite_is_an_error(text):
    assert run("perft", "--suite", "-", stdin=text, status=1).stderr.startswith("-:")


def test_the_bench_total_is_the_same_on_both_paths():
    reports = [json.loads(run("bench", "--json", **on_path(path)).stdout) for path in CPU_PATHS]
    assert reports[0]["cpu_path"] == "baseline"
    assert reports[0]["nodes"] == reports[1]["nodes"] > 0


def test_every_variant_under_each_spelling():
    with open(SUITES / "variants.tsv") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    assert len(rows) == len(chess5d.variants()) == 45
    for name, others, _, _, fen, _ in rows:
        for spelling in filter(None, (name, name.upper(), *others.split("; "))):
            assert chess5d.Board(spelling).fen() == fen.replace("][", "] [")


def test_orthodox_fen_keeps_its_fields():
    fen = "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w Kq f6 0 3"
    assert chess.Board.from_fen(fen).fen() == fen
