"""How many of the deep mates an engine proves in time, with `go mate` and with a plain search.

.venv/bin/python bench/mates.py [--engine COMMAND] [--movetime MS] [--suite FILE]
"""

from __future__ import annotations

import argparse
import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path

SUITE = Path(__file__).resolve().parent.parent / "tests" / "suites" / "chess5d-deep-mates.tsv"


def proved_mate(engine: subprocess.Popen[str], position: str, go: str) -> int | None:
    assert engine.stdout is not None
    print(f"5ducinewgame\nposition {position}\n{go}", file=engine.stdin, flush=True)
    mate = None
    for line in engine.stdout:
        if line.startswith(("bestmove", "nobestmove")):
            break
        if score := re.search(r" score (mate|cp) (-?\d+)", line):
            mate = int(score[2]) if score[1] == "mate" and int(score[2]) > 0 else None
    return mate


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", type=shlex.split, default=[sys.executable, "-m", "pyboard"])
    parser.add_argument("--movetime", type=int, default=300)
    parser.add_argument("--suite", type=Path, default=SUITE)
    arguments = parser.parse_args()
    lines = (line for line in arguments.suite.read_text().splitlines() if not line.startswith("#"))
    rows = list(csv.DictReader(lines, delimiter="\t"))
    with subprocess.Popen(
        arguments.engine, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        for words in ("go mate {within}", "go"):
            go = f"{words} movetime {arguments.movetime}"
            missed = [row["id"] for row in rows if not proved_mate(engine, row["position"], go.format(**row))]
            proved = f"{len(rows) - len(missed)} of {len(rows)}"
            print(f"{go.format(within='N')}: {proved}; missed {' '.join(missed)}")


if __name__ == "__main__":
    main()
