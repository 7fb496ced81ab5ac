import json
import math
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE, PYBOARD, run

from pyboard import read_games
from pyboard._arena.adjudication import Adjudication, Opinion
from pyboard._arena.statistics import ratings

ENGINE = ("--engine", shlex.join(PYBOARD))
SMALL = ("--variant", "Very Small - Open", "--concurrency", 2)


def other(habit):
    return "--engine", shlex.join([sys.executable, str(Path(__file__).with_name("other_engine.py")), habit])


def summary(out, *arguments):
    return json.loads(run("match", *arguments, "--out", out, "--json").stdout)


def test_a_round_robin_is_rated_and_extended(tmp_path):
    three = (
        *ENGINE * 3,
        "--option",
        "1:Player=random",
        "--nodes",
        2000,
        "--nodes",
        "3:1",
        "--variant",
        "Small",
        "--concurrency",
        2,
    )
    first = summary(out := tmp_path / "games", *three, "--games", 2)
    before = out.read_text()
    longer = summary(out, *three, "--games", 4)
    assert (first["games"], longer["games"]) == (6, 12) and out.read_text().startswith(before)
    assert [each["games"] for each in longer["ratings"]] == [8, 8, 8] and longer["crosstable"][1][:2] == [
        4,
        None,
    ]
    assert sorted(range(3), key=lambda index: longer["ratings"][index]["elo"]) == [0, 2, 1]
    table = run("match", *three, "--games", 4, "--out", out).stdout.splitlines()
    assert re.fullmatch(r" +1\. +\+\d+ +\d+ +\d\.\d +8 +- +\d\.\d +4\.0  2: .*", table[1])
    assert "can only grow" in run("match", *three, "--games", 2, "--out", out, status=1).stderr
    assert "gauntlet" in run("match", *three, "--games", 4, "--gauntlet", "--out", out, status=1).stderr


def test_a_gauntlet(tmp_path):
    found = summary(tmp_path / "games", *ENGINE * 3, *SMALL, "--gauntlet", "--games", 2, "--nodes", 10)
    assert found["games"] == 4 and [row.count(None) for row in found["crosstable"]] == [1, 2, 2]


def test_a_match_of_random_starts_is_extended_as_if_it_had_been_longer(tmp_path):
    match = (
        *ENGINE * 2,
        "--game",
        "gype",
        "--rules",
        "random",
        "--nodes",
        1,
        "--max-turns",
        8,
        "--concurrency",
        2,
    )
    for name, games in (("steps", 1), ("steps", 4), ("whole", 4)):
        summary(tmp_path / name, *match, "--games", games)
    steps, whole = (
        [game.end().board().position() for game in read_games(tmp_path / name)] for name in ("steps", "whole")
    )
    assert steps == whole and len(steps) == 4


def test_ratings_are_those_that_expect_the_points():
    strengths = [-250, 0, 100, 150]
    points = [[0 if a == b else 1e6 / (1 + 10 ** ((b - a) / 400)) for b in strengths] for a in strengths]
    assert [round(elo) for elo, _ in ratings(points)] == strengths
    assert all(
        math.isfinite(each) for rating in ratings([[0, 9, 0], [0, 0, 0], [0, 0, 0]]) for each in rating
    )


def test_records_have_opinions_times_and_the_books_headers(tmp_path):
    (book := tmp_path / "book").write_text(
        '[Opening "The Rook Pawn"]\n[White "a master"]\n[WhiteElo "9"]\n[Result "0-1"]\n1. a3 / a6'
    )
    options = ("--option", "2:Skill Level=0", "--nodes", 3000, "--adjudicate-win", 150, 1)
    found = summary(
        out := tmp_path / "games", *ENGINE * 2, *options, "--openings", book, "--games", 2, "--concurrency", 2
    )
    assert found["wins"] == 2 and "adjudication" in found["endings"]
    for game in read_games(out):
        assert (
            game.headers["Opening"] == "The Rook Pawn"
            and "WhiteElo" not in game.headers
            and "pyboard" in game.headers["White"]
        )
        comments = [node.comment for node in game.mainline()]
        assert comments[:2] == ["", ""]
        assert all(
            re.fullmatch(r"\[%eval (#-?\d+|-?\d+\.\d\d),\d+\] \[%emt 0:00:\d\d\.\d{3}\]", each)
            for each in comments[2:]
        )


def test_adjudication_needs_every_engine_to_agree():
    rule = Adjudication((500, 2), (10, 2, 40))
    assert rule.winner([[0, 600, 700], [0, -500, -900]], 6) == 0
    assert rule.winner([[-600, -600], [600, 600], [-600, -600]], 6) == 1
    for scores in (
        [[600, 700], [-400, -900]],
        [[600, 700], [None, -900]],
        [[700], [-900]],
        [[600, 600], [600, 600]],
    ):
        assert rule.winner(scores, 50) is None
    assert [rule.winner([[0, 5], [-10, 0]], turns) for turns in (39, 40)] == [None, -1]
    said = [
        "info depth 7 multipv 1 score mate -2 pv a",
        "info depth 7 multipv 2 score cp 5",
        "info string score cp 1",
    ]
    assert Opinion.among([line.split() for line in said]) == (-100_000, -2, "7")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*ENGINE * 2, "--option", "2:Player=gredy"), "rejects the option 'Player=gredy'"),
        ((*ENGINE * 2, "--option", "Hsh=1"), "no option 'Hsh'"),
        ((*ENGINE * 2, "--game", "gype", "--option", "Hsh=1"), "lists no option 'Hsh'"),
        ((*ENGINE, *other("sound"), "--game", "gype", "--option", "2:depth=10"), "does not take '10'"),
    ],
)
def test_a_bad_option_stops_the_match(tmp_path, arguments, cause):
    assert cause in run("match", *arguments, "--out", tmp_path / "games", status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_flag_for_no_engine_is_refused(tmp_path):
    assert (
        "names engine 3"
        in run("match", *ENGINE * 2, "--option", "3:Hash=1", "--out", tmp_path / "games", status=2).stderr
    )


@pytest.mark.parametrize(("habit", "limit"), [("patient", ("--tc", "5+0.01")), ("bare", ("--movetime", 20))])
def test_an_engine_that_knows_only_go_and_stop(tmp_path, habit, limit):
    match = ("match", *ENGINE, *other(habit), *SMALL, "--games", 2, "--max-turns", 8)
    result = run(*match, *limit, "--out", tmp_path / "games")
    assert "a stop on the clock" in result.stderr
    assert "forfeits" not in result.stdout and "Games: 2 of 2" in result.stdout


@pytest.mark.parametrize("game", [("--game", "gype"), ("--variant", "Small")])
def test_nodes_are_refused_for_an_engine_that_ignores_them(tmp_path, game):
    result = run(
        "match", *ENGINE, *other("patient"), *game, "--nodes", 50, "--out", tmp_path / "games", status=1
    )
    assert "ignores --nodes" in result.stderr and result.stdout == "" and list(tmp_path.iterdir()) == []


def test_a_journal_that_cannot_be_written_is_named(tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert (
        f"{tmp_path / 'saved'}: File too large"
        in run("perft", 3, "--checkpoint", tmp_path / "saved", status=1, preexec_fn=limit).stderr
    )


@pytest.mark.parametrize(
    "line", ["perft 2 >&-", "<&-", "check - <&- 2>&-", "perft 2 --checkpoint saved <&- >&- 2>&-"]
)
def test_closed_streams(tmp_path, line):
    result = subprocess.run(
        f"{ENGINE[1]} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (result.returncode, result.stderr) == (int("check -" in line), "")


def test_the_default_workers_follow_the_affinity():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from pyboard._workers.workers import default_concurrency; print(default_concurrency())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"
