"""Trains a tiny network for each game as the manual says, and plays with it. It runs in an empty folder."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np

from pyboard import _core
from pyboard._selfplay.game_logs import read_samples

ROOT = Path(__file__).resolve().parent.parent
TRAIN = [sys.executable, str(ROOT / "tools" / "train.py"), "games"]
UNTRAINED = ["--rate", "0", "--epochs", "1"]
PYBOARD = [sys.executable, "-m", "pyboard"]


def run(*command: str) -> str:
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(output)
    return output


run(*PYBOARD, "selfplay", "--compact", "--games", "2000", "--nodes", "150", "--out", "games")
# The trainer fails unless the engine's scores are its own.
assert "of the trainer's" in run(*TRAIN, "--batch", "256", "--epochs", "3", "--out", "tiny.net")
assert Path("tiny.svg").read_text().count("<path") > 2
assert "The best scale" in run(*TRAIN, "--check")
# With no step taken, a network that was read in comes out again as it was, but for its scale.
built_in = ROOT / "networks" / "chess5d.net"
run(*TRAIN, "--start-from", str(built_in), *UNTRAINED, "--out", "same.net")
before, after = (_core.read_network(path.read_bytes())[1] for path in (built_in, Path("same.net")))
assert all((ours == theirs).all() for ours, theirs in zip(before[:3], after[:3], strict=True))
assert (before[3][:, 1:] == after[3][:, 1:]).all()
# A wider one has the old lanes as they were, and new ones that count for nothing yet.
run(*TRAIN, "--start-from", "same.net", *UNTRAINED, "--widths", "160", "96", "64", "--out", "wide.net")
log = next(Path("games").glob("games-*"))
same, wide = (
    read_samples(log, _core.Network(Path(name).read_bytes()))["values"] for name in ("same.net", "wide.net")
)
assert np.corrcoef(same, wide)[0, 1] > 0.9999
players = ["--option", "1:EvalFile=tiny.net"]
match = [*PYBOARD, "match", *players, "--games", "60", "--nodes", "500", "--concurrency", "2", "--json"]
assert json.loads(run(*match, "--option", "2:Skill Level=0", "--out", "weak.5dpgn"))["wins"] > 30
# Equal networks would split every pair of games.
assert json.loads(run(*match, "--out", "strong.5dpgn"))["losses"] > 30

run(*PYBOARD, "selfplay", "--compact", "--game", "gype", "--games", "600", "--nodes", "1", "--out", "gype")
start = [
    "--start-from",
    str(ROOT / "networks" / "gype.net"),
    "--rate",
    "0.001",
    "--epochs",
    "1",
    "--widths",
    "128",
    "32",
]
assert "of the trainer's" in run(*TRAIN[:-1], "gype", *start, "--out", "tiny.net")
against_greedy = ["--game", "gype", "--option", "2:Player=greedy", "--out", "race.txt"]
assert json.loads(run(*match, *against_greedy))["wins"] > 50

# The guide's own commands, in this folder and with the package that is installed.
(guide,) = re.findall(
    r"```sh\n(.*?)```", (ROOT / "docs" / "guides" / "train.md").read_text("utf-8"), re.DOTALL
)
Path("networks").symlink_to(ROOT / "networks")
spelled = {"tools/run": PYBOARD, ".venv/bin/python": [sys.executable], "tools/train.py": [TRAIN[1]]}
for line in guide.splitlines()[1:]:
    report = run(*(each for word in shlex.split(line) for each in spelled.get(word, [word])))
assert "Elo" in report
