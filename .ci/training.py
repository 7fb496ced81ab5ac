"""Trains a tiny network as the manual says, and plays with it. It runs in an empty folder."""

import json
import subprocess
import sys
from pathlib import Path

TRAIN = [sys.executable, str(Path(__file__).resolve().parent.parent / "tools" / "train.py"), "games"]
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
players = ["--engine", "pyboard", "--engine", "pyboard", "--option", "1:EvalFile=tiny.net"]
match = [*PYBOARD, "match", *players, "--games", "60", "--nodes", "500", "--concurrency", "2", "--json"]
assert json.loads(run(*match, "--option", "2:Skill Level=0", "--out", "weak.5dpgn"))["wins"] > 30
# Equal networks would split every pair of games.
assert json.loads(run(*match, "--out", "strong.5dpgn"))["losses"] > 30
