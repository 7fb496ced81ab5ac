"""The tuning build and tools/tune."""

import json
import os
import random
import re
import subprocess
import sys

import pytest
from support import ROOT, SAMPLES, run, wait_until

TUNE = [sys.executable, ROOT / "tools" / "tune"]


def tuning_build(*arguments, stdin=None):
    command = [sys.executable, ROOT / "tools" / "run", *map(str, arguments)]
    return subprocess.check_output(command, input=stdin, text=True, env={**os.environ, "PYBOARD_TUNING": "1"})


@pytest.fixture(scope="module")
def constants():
    rows = [line.split() for line in subprocess.check_output(TUNE, text=True).splitlines()]
    assert len({row[0] for row in rows}) == len(rows) > 50
    return {name: (int(least), int(most)) for name, _, _, least, _, most in rows}


def test_it_searches_as_the_release_does_until_a_constant_is_set(constants):
    release = json.loads(run("bench", "--json").stdout)["signature"]
    assert json.loads(tuning_build("bench", "--json"))["signature"] == release
    said = tuning_build(stdin="uci\ngo depth 8\nsetoption name ReverseFutilityMargin value 0\ngo depth 8\n")
    assert "option name ReverseFutilityMargin type spin default" in said
    usual, changed = re.findall(r"nodes (\d+).*\nbestmove", said)
    assert int(changed) < int(usual)


@pytest.mark.parametrize("seed", range(4))
def test_every_end_of_a_range_plays_legal_games(constants, tmp_path, seed):
    draw = random.Random(seed)
    options = [
        f"--option={side}:{name}={draw.choice(ends)}" for side in (1, 2) for name, ends in constants.items()
    ]
    for name, game in (("5d", ["--openings=pool", "--games=40"]), ("gype", ["--game=gype", "--games=2"])):
        report = tuning_build(
            "match", *options, *game, "--nodes=1000", f"--seed={seed}", "--out", tmp_path / name
        )
        assert "forfeit" not in report


def test_a_killed_run_resumes_and_mends_a_detuned_constant(constants, tmp_path):
    out = tmp_path / "run"
    command = [
        *TUNE,
        "ReverseFutilityImproving=200",
        "ReverseFutilityMargin=0",
        "--games",
        "2000",
        "--nodes",
        "500",
        *("--timelines", "1", "1"),
        # Small pushes would compare two settings that are equally bad.
        *("--push", "0.25"),
        *("--rate", "0.02"),
        "--out",
        out,
    ]
    with subprocess.Popen(command) as tuner:
        wait_until(lambda: out.exists() and out.read_text().count("\n") > 5)
        tuner.kill()
    saved = out.read_text().rpartition("\n")[0]
    values = dict(re.findall(r"\(k(\w+), (-?\d+)", subprocess.check_output(command, text=True)))
    # A node was cut off from 200 below beta.
    assert int(values["ReverseFutilityMargin"]) - int(values["ReverseFutilityImproving"]) > -150
    assert out.read_text().startswith(saved)
    assert sum(len(json.loads(line)["result"]) for line in out.read_text().splitlines()[1:]) == 1000
    assert "ReverseFutilityMargin: 0 to" in (tmp_path / "run.svg").read_text()


def test_a_stored_run_resumes(constants, tmp_path):
    stored = (SAMPLES / "format-1.tune-journal").read_text()
    (out := tmp_path / "run").write_text(stored)
    subprocess.check_call([*TUNE, "AspirationMargin=10", "--games", "36", "--nodes", "2000", "--out", out])
    assert out.read_text().startswith(stored) and out.read_text().count("\n") == 4
